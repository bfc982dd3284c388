// Writes a square, or a window of it, without holding it.
#pragma once

#include <loshu/progression.hpp>
#include <loshu/verify.hpp>

#include <functional>
#include <string_view>

namespace loshu {

enum class Format { table, csv, tsv, json, npy, markdown, latex, svg, png, html };

struct FormatInfo {
  enum class Kind { text_numbers, binary_numbers, drawing, sampled_image };

  Format format;
  std::string_view name, extension;  // "markdown", ".md"
  Kind kind;

  bool is_text() const { return kind == Kind::text_numbers || kind == Kind::drawing; }
  bool is_picture() const { return kind == Kind::drawing || kind == Kind::sampled_image; }
};

std::vector<FormatInfo> all_formats();
const FormatInfo& format_info(Format format);

struct WriteOptions {
  Format format = Format::table;
  std::optional<Rect> window{};  // within one layer; unset for the whole
  bool sums = false;             // needs a verdict
  bool components = false;       // also (v-1) div n + 1 and (v-1) mod n + 1
  bool path = false;             // SVG: the line through 1..n²
  unsigned threads = 0;
  bool ruled = false;        // LaTeX: a grid of square cells
  bool document = false;     // LaTeX: a whole file
  Progression values{};      // those that the square is meant to hold; they set widths and colours
  bool omit_header = false;  // npy: only the cells, as int64, to follow the npy_header of a stack
};

using ByteSink = std::function<void(std::string_view)>;

// Throws Error if the options do not go together for this shape.
void check_writable(Shape shape, const WriteOptions& options);

// Given the square's verdict and no window, returns whether the cells written are those it judged.
// Verify first: a square that fails then never starts a file, and its sums are known in time.
bool write_square(const Square& square, const Verdict* verdict, const WriteOptions& options,
                  const ByteSink& sink);

// A decimal is a number in JSON, and a fraction a string.
std::string json_number(Wide scaled, const Scale& scale);

// The start of a .npy file of 64-bit integers. It has the same length for every shape of a stack.
std::string npy_header(const std::vector<u64>& shape, bool is_unsigned = false);

// What goes before and after a piece of LaTeX.
struct LatexFrame {
  std::string start, end;
};

// Of an array with this column specification. Square cells are sized for so many digits.
LatexFrame latex_frame(std::string_view spec, u64 cols, std::size_t digits, bool square_cells);

// In em, of a square cell that holds so many digits.
double latex_cell_side(std::size_t digits);

// As mathematics, of a number as Scale::text writes it.
std::string latex_number(std::string_view text);

// Inside it, \fitted{...} displays mathematics, shrunk if it is wider than the text.
LatexFrame latex_document();

}  // namespace loshu

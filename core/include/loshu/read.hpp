// Reads squares as people save them: text, workbooks or .npy. docs/verify.md has the rules.
#pragma once

#include <loshu/error.hpp>
#include <loshu/incomplete.hpp>
#include <loshu/square.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace loshu {

// `grid` has a row on each line, `flat` a square on each line.
enum class Layout { automatic, grid, flat };

// Cells named as in a spreadsheet: "B2:E5" or "Sheet1!B2:E5". In text, rows are line numbers.
struct CellRange {
  static CellRange parse(std::string_view text);  // throws Error
  std::string name() const;

  Rect cells;           // from 0
  std::string sheet{};  // empty for every sheet
};

struct ReadOptions {
  std::string name = "input";  // for messages
  Layout layout = Layout::automatic;
  u64 memory = default_memory();
  std::optional<CellRange> range{};  // the square is here, and all else is ignored
  std::optional<u64> order{};        // of every square; any other is unreadable
  bool allows_fractions = false;     // read_squares ignores it: a Matrix has no scale
  // Whether a Matrix may be a rectangle, a cube or a hypercube. docs/verify.md says when it is.
  bool allows_shapes = false;
  std::optional<unsigned> dimensions{};  // of every array, whatever its values
  std::optional<Shape> rectangle{};      // the shape of every array, whatever its values
};

// One cell as a file may have it, such as "7", "3/4" or "NA". Nothing for a blank. Throws Error, as
// it does for "1.250" unless one of its neighbours shows that a point marks decimals.
std::optional<Fraction> read_cell(std::string_view word,
                                  std::span<const std::string> neighbours = {});

// The short decimal or the simple fraction that a float stands for. Throws Error if there is none.
Fraction fraction_of(double value);

// Fills some of the buffer and says how much; 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// The matrix lives only for the call.
using SquareSink = std::function<void(const Matrix&)>;

// Streams every square to `sink`, and returns notes on what it set aside. Throws Error, with the
// name, line and cause, if anything cannot be read or there is no square.
std::vector<std::string> read_squares(const ByteSource& source, const ReadOptions& options,
                                      const SquareSink& sink);

// A part of the input that is meant for a square. Its cells live only for the call that gives it.
struct ReadBlock {
  // The Error says why it is unreadable or ambiguous, with the name and line.
  std::variant<Matrix, IncompleteSquare, Error> content;
  std::optional<u64> line{};             // its first; unset in a .npy file
  std::optional<std::string> title{};    // its label, or the nearest text above it
  std::optional<Fraction> stated_sum{};  // if the sums beside it are all this one
  std::vector<Problem> wrong_sums{};     // a few of the sums beside it that its cells contradict
  std::optional<CellRange> range{};      // where its cells are
  std::vector<std::string> remarks{};    // lines of text round it, if it has blanks and no sums
  Scale scale{};                         // of its cells
};

using BlockSink = std::function<void(const ReadBlock&)>;

struct ReadNote {
  std::string text;
  Remedy remedy = Remedy::none;  // for when another reading was meant
};

// As read_squares, but it goes on after a block that is not a whole square. It throws Error only
// if there is no block, or the input as a whole cannot be read.
std::vector<ReadNote> read_blocks(const ByteSource& source, const ReadOptions& options,
                                  const BlockSink& sink);

}  // namespace loshu

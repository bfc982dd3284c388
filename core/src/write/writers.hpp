#pragma once

#include <loshu/orders.hpp>
#include <loshu/write.hpp>

#include <array>

namespace loshu {

// One of the squares in an output.
struct Grid {
  // The extents of what is written: all of the array's, or the window's rows and columns.
  std::vector<u64> extents() const {
    return area.rows > square.shape().layer_rows() || square.cell_count() == 1
               ? extents_of(square.shape())
               : std::vector{area.rows, area.cols};
  }
  // Each with its name. A rectangle has none.
  std::vector<std::pair<std::string_view, Wide>> diagonal_sums() const {
    if (!square.shape().is_square()) return {};
    return {{"diagonal", sums->diagonal}, {"antidiagonal", sums->antidiagonal}};
  }

  const Square& square;
  Rect area;
  std::string_view key, title;  // a JSON key and a caption, for outputs with several
  Wide least, greatest;
  const LineSums* sums;
  // For fractions: a cell or a sum as the format writes it, and the widest cell as plain text.
  Scale scale{};
  std::function<std::string(Wide)> text = [](Wide value) { return to_string(value); };
  std::size_t widest_fraction = 0;
};

// What a format's function is given.
struct Output {
  std::span<const Grid> grids;  // the square, then any components
  const WriteOptions& options;
  const ByteSink& sink;
  bool is_audited;  // each cell of a grid must then be read exactly once
};

// Calls the format's function, from the table in formats.cpp.
void write_output(const Output& output);

void write_table(const Output& output);
void write_csv(const Output& output);
void write_tsv(const Output& output);
void write_json(const Output& output);
void write_markdown(const Output& output);
void write_html(const Output& output);
void write_latex(const Output& output);
void write_npy(const Output& output);
void write_svg(const Output& output);
void write_png(const Output& output);

// Reads the area in writing order, in pieces that several threads turn into bytes.
void write_pieces(const Grid& grid, const Output& output,
                  const std::function<void(Tile, std::string&)>& encode);

inline constexpr u64 largest_svg_side = 256;

}  // namespace loshu

// What the formats that are rows of numbers share.
#pragma once

#include "write/writers.hpp"

namespace loshu {

struct Style {
  std::string_view row_start{}, between, row_end = "\n", between_rows{};
  std::string_view before_sum = between;
  std::size_t width = 0;  // to which numbers are padded
  // Replaces between_rows at the start of a layer. `axes` is how many coordinates of the layer
  // change there: 1 in a cube, and at times more in a hypercube.
  std::function<std::string(u64 axes)> between_layers = [](u64 /*axes*/) { return "\n"; };
};

std::string repeated(std::string_view text, u64 times);
std::size_t widest_number(const Grid& grid);

// Writes each row, with its sum if the grid has sums.
void write_rows(const Grid& grid, const Style& style, const Output& output);

// The row of column sums, without its row_end.
std::string column_sums(const Grid& grid, const Style& style);

}  // namespace loshu

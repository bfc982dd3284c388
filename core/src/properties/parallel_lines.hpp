// Sets of n parallel lines. Each line has one cell in each row: line k passes through
// (r, k + shift(r)), modulo n. Rows, and the bent diagonals that run sideways, are such lines of
// the transposed square.
#pragma once

#include <loshu/tile.hpp>

#include <array>
#include <string_view>

namespace loshu {

struct LineSet {
  std::string_view name;
  u64 (*shift)(u64 row, u64 order);  // from 0 to n; it moves by at most 1 a row
  bool transposed = false;
  bool first_half = false;  // only the first n/2 cells of each line are summed
};

namespace line_sets {

constexpr u64 straight(u64 /*row*/, u64 /*order*/) { return 0; }
constexpr u64 falling(u64 row, u64 /*order*/) { return row; }
constexpr u64 rising(u64 row, u64 order) { return order - 1 - row; }
constexpr u64 bent_right(u64 row, u64 order) { return std::min(row, order - 1 - row); }
constexpr u64 bent_left(u64 row, u64 order) { return order - bent_right(row, order); }

// Of the last two, only line 0 is a line of a magic square.
inline constexpr std::array<LineSet, 4> magic{{{"column", straight},
                                               {"row", straight, true},
                                               {"the diagonal", falling},
                                               {"the antidiagonal", rising}}};
inline constexpr const LineSet& rows = magic[1];
inline constexpr std::array<LineSet, 2> wrapped{
    {{"the wrapped diagonal down and right from column", falling},
     {"the wrapped diagonal down and left from column", rising}}};
inline constexpr std::array<LineSet, 4> bent{{{"the diagonal bent right from column", bent_right},
                                              {"the diagonal bent left from column", bent_left},
                                              {"the diagonal bent down from row", bent_right, true},
                                              {"the diagonal bent up from row", bent_left, true}}};
inline constexpr std::array<LineSet, 2> halves{{{"the top half of column", straight, false, true},
                                                {"the left half of row", straight, true, true}}};

}  // namespace line_sets
}  // namespace loshu

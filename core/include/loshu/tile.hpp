// The unit of all work: a rectangle of a square's cells. Shared by plugins and the core library.
#pragma once

#include <loshu/plugin.h>

#include <algorithm>
#include <cstdint>

namespace loshu {

using u64 = std::uint64_t;
using i64 = std::int64_t;

struct Rect {
  u64 row = 0, col = 0, rows = 0, cols = 0;
};

// A view: it does not own its cells.
struct Tile : loshu_tile {
  Tile(const loshu_tile& tile) : loshu_tile(tile) {}
  Tile(u64* first, u64 row_stride, Rect at)
      : loshu_tile{first, row_stride, at.row, at.col, at.rows, at.cols} {}

  Rect rect() const { return {row, col, rows, cols}; }
  bool empty() const { return rows == 0 || cols == 0; }

  // The tile's own r-th row.
  u64* line(u64 r) const { return cells + r * stride; }

  // A cell by its place in the whole square.
  u64& at(u64 i, u64 j) const { return line(i - row)[j - col]; }

  // The part of this tile inside `area`; it may be empty.
  Tile clip(Rect area) const {
    const u64 top = std::max(row, area.row), bottom = std::min(row + rows, area.row + area.rows);
    const u64 left = std::max(col, area.col), right = std::min(col + cols, area.col + area.cols);
    if (top >= bottom || left >= right) return {cells, stride, {}};
    return {&at(top, left), stride, {top, left, bottom - top, right - left}};
  }

  // The same cells, standing for another place.
  Tile moved_to(u64 i, u64 j) const { return {cells, stride, {i, j, rows, cols}}; }

  // Sets every cell to rule(i, j).
  template <class Rule>
  void set_each(Rule rule) const {
    const Tile tile = *this;  // a copy, which the stores below cannot alias
    for (u64 r = 0; r < tile.rows; ++r)
      set_line(tile.line(r), tile.row + r, tile.col, tile.cols, rule);
  }

  // Cuts the square into side x side blocks, and calls visit(part, block_row, block_col) for each
  // that meets this tile. A part's place is given within its block.
  template <class Visit>
  void for_each_block(u64 side, Visit visit) const {
    const u64 first_block = col / side;
    for (u64 block_row = row / side; block_row * side < row + rows; ++block_row) {
      for (u64 block_col = first_block; block_col * side < col + cols; ++block_col) {
        const u64 top = block_row * side, left = block_col * side;
        const Tile part = clip({top, left, side, side});
        visit(part.moved_to(part.row - top, part.col - left), block_row, block_col);
      }
    }
  }

  // Calls visit(part, layer) for each layer of a sheet that meets this tile.
  template <class Visit>
  void for_each_layer(u64 layer_rows, Visit visit) const {
    for (u64 layer = row / layer_rows; layer * layer_rows < row + rows; ++layer)
      visit(clip({layer * layer_rows, col, layer_rows, cols}), layer);
  }

 private:
  template <class Rule>
  static void set_line(u64* __restrict out, u64 i, u64 first, u64 count, Rule& rule) {
#pragma GCC unroll 4
    for (u64 c = 0; c < count; ++c) out[c] = rule(i, first + c);
  }
};

}  // namespace loshu

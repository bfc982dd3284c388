// A square is something that fills tiles. Everything in this library takes one and knows no more.
// A cube or a rectangle is a Square too, whose tiles are parts of its sheet (shape.hpp).
#pragma once

#include <loshu/shape.hpp>

#include <span>
#include <string>
#include <vector>

namespace loshu {

// Holds any cell, and any sum along a line, exactly.
__extension__ using Wide = __int128;
std::string to_string(Wide value);

class Square {
 public:
  explicit Square(Shape shape, bool is_signed = false) : shape_(shape), is_signed_(is_signed) {}
  virtual ~Square() = default;

  // Writes a tile that arrives zeroed. Called from any thread, in any order.
  virtual void fill(Tile tile) const = 0;

  Shape shape() const { return shape_; }
  u64 order() const { return shape_.side(); }
  u64 cell_count() const { return shape_.cell_count(); }
  Rect whole() const { return shape_.sheet(); }

  // Plugins' cells are unsigned and files' are signed; tiles carry the bits of either.
  bool is_signed() const { return is_signed_; }
  Wide value_of(u64 bits) const { return is_signed_ ? Wide{static_cast<i64>(bits)} : Wide{bits}; }

  u64 cell(u64 row, u64 col) const;

 private:
  Shape shape_;
  bool is_signed_;
};

// A copy of every cell, row by row, for a square that fits in memory. An unsigned cell of 2^63 or
// more comes out negative.
std::vector<i64> cells_of(const Square& square);

// A square over cells that the caller holds, row by row. Throws Error unless they fill it.
class Matrix final : public Square {
 public:
  Matrix(Shape shape, std::span<const i64> cells);
  Matrix(Shape shape, std::span<const u64> cells);
  void fill(Tile tile) const override;

 private:
  Matrix(Shape shape, const void* cells, u64 count, bool is_signed);
  const u64* cells_;
  friend class TileBuffer;
};

// The way to read a square. Cells are zeroed first, so that stale ones cannot pass for written
// ones, and are surrounded by guards: read() throws Overrun if one has changed.
class TileBuffer {
 public:
  // The tile is valid until the next read.
  Tile read(const Square& square, Rect at);

  // The same for a caller that will not write to the tile, which may then be a Matrix's own cells.
  // If the shape is a square, `at` may run over its edges, and then wraps round.
  Tile view(const Square& square, Rect at);

 private:
  std::vector<u64> storage_;
};

// Calls visit(rect) on pieces of at most rows x cols that cover `area`, down one strip of columns
// after another, until one call returns false.
template <class Visit>
bool all_pieces(Rect area, u64 rows, u64 cols, Visit visit) {
  for (u64 c = 0; c < area.cols; c += cols) {
    for (u64 r = 0; r < area.rows; r += rows) {
      const Rect piece{area.row + r, area.col + c, std::min(rows, area.rows - r),
                       std::min(cols, area.cols - c)};
      if (!visit(piece)) return false;
    }
  }
  return true;
}

}  // namespace loshu

#include <loshu/error.hpp>
#include <loshu/orders.hpp>
#include <loshu/plugin/vectorized.hpp>
#include <loshu/square.hpp>

#include <fmt/format.h>

#include <memory>
#include <typeinfo>

namespace loshu {
namespace {

// A square repeated without end, to the right and downwards.
class Wrapped final : public Square {
 public:
  explicit Wrapped(const Square& square) : Square(square.order()), square_(square) {}
  void fill(Tile tile) const override {
    tile.for_each_block(order(), [&](Tile part, u64, u64) { square_.fill(part); });
  }

 private:
  const Square& square_;
};

}  // namespace

std::string to_string(Wide value) { return fmt::format("{}", value); }

std::vector<i64> cells_of(const Square& square) {
  std::vector<i64> cells(square.cell_count());
  square.fill({reinterpret_cast<u64*>(cells.data()), square.order(), square.whole()});
  return cells;
}

u64 Square::cell(u64 row, u64 col) const {
  return *TileBuffer().view(*this, {row, col, 1, 1}).cells;
}

Matrix::Matrix(Shape shape, std::span<const i64> cells)
    : Matrix(shape, cells.data(), cells.size(), true) {}

Matrix::Matrix(Shape shape, std::span<const u64> cells)
    : Matrix(shape, cells.data(), cells.size(), false) {}

Matrix::Matrix(Shape shape, const void* cells, u64 count, bool is_signed)
    : Square(shape, is_signed), cells_(static_cast<const u64*>(cells)) {
  if (order() == 0 || order() > largest_order || count != cell_count())
    throw Error(fmt::format("{} cells do not make a {} of {}", count, noun_for(shape.kind()),
                            title_of(shape)));
}

void Matrix::fill(Tile tile) const {
  for (u64 r = 0; r < tile.rows; ++r)
    std::copy_n(cells_ + (tile.row + r) * order() + tile.col, tile.cols, tile.line(r));
}

Tile TileBuffer::view(const Square& square, Rect at) {
  const u64 n = square.order();
  const bool wraps = (at.row + at.rows > n || at.col + at.cols > n) && square.shape().is_square();
  if (typeid(square) != typeid(Matrix)) return wraps ? read(Wrapped(square), at) : read(square, at);

  const u64* cells = static_cast<const Matrix&>(square).cells_;
  const u64 top = wraps ? at.row % n : at.row, left = wraps ? at.col % n : at.col;
  if (!wraps || (top + at.rows <= n && left + at.cols <= n))
    return {const_cast<u64*>(cells) + top * n + left, n, at};
  storage_.resize(at.rows * at.cols);
  u64* next = storage_.data();
  const auto after = [n](u64 line) { return line + 1 < n ? line + 1 : 0; };
  for (u64 r = 0, i = top; r < at.rows; ++r, i = after(i))
    for (u64 c = 0, j = left; c < at.cols; ++c, j = after(j)) *next++ = cells[i * n + j];
  return {storage_.data(), at.cols, at};
}

// The layout is: guard, row, guard, row, ..., guard, and a last guard as long as a row.
Tile TileBuffer::read(const Square& square, Rect at) {
  constexpr u64 guard = 0xa5c3'96f0'5a3c'690f, guard_cells = 4, vector_cells = 4;
  const u64 stride = (at.cols + vector_cells - 1) / vector_cells * vector_cells + guard_cells;
  const u64 needed = guard_cells + (at.rows + 1) * stride;
  if (storage_.size() < needed + vector_cells) storage_.resize(needed + vector_cells);

  void* start = storage_.data();
  std::size_t room = storage_.size() * sizeof(u64);
  std::align(vector_cells * sizeof(u64), needed * sizeof(u64), start, room);
  const Tile tile(static_cast<u64*>(start) + guard_cells, stride, at);

  const auto each_guard = [tile](auto visit) {
    std::for_each_n(tile.cells - guard_cells, guard_cells, visit);
    const u64 step = tile.stride;  // a copy, which the stores below cannot alias
    u64* after_row = tile.cells + tile.cols;
    for (u64 left = tile.rows; left > 0; --left, after_row += step)
      std::for_each_n(after_row, guard_cells, visit);
    std::for_each_n(tile.line(tile.rows), tile.cols, visit);
  };
  std::fill_n(tile.cells, at.rows * stride, 0);
  vectorized([&] { each_guard([](u64& cell) { cell = guard; }); });
  square.fill(tile);
  u64 changed = 0;
  vectorized([&] {
    u64 bits = 0;
    each_guard([&](u64 cell) { bits |= cell ^ guard; });
    changed = bits;
  });
  if (changed != 0) {
    throw Overrun(fmt::format("it wrote outside its tile, rows {}..{} and columns {}..{}",
                              at.row + 1, at.row + at.rows, at.col + 1, at.col + at.cols));
  }
  return tile;
}

}  // namespace loshu

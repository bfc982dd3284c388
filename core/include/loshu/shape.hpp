// The shape of an array: a square, a rectangle, a cube or a hypercube.
//
// Every array is read as a sheet. Its last axis gives the columns, and the one before gives the
// rows of a layer. The layers lie one below another. So a cube of order 5 is a sheet of 25 x 5
// cells.
#pragma once

#include <loshu/tile.hpp>

#include <array>
#include <compare>
#include <tuple>

namespace loshu {

inline constexpr unsigned max_dimensions = LOSHU_MAX_DIMENSIONS;

// A cell's place on each axis, from 0. Those past the shape's last axis are 0.
using Coordinates = std::array<u64, max_dimensions>;

// A set of LOSHU_SQUARES, LOSHU_RECTANGLES, LOSHU_CUBES and LOSHU_HYPERCUBES.
using ShapeKinds = u64;

class Shape {
 public:
  // An order alone is a square.
  constexpr Shape(u64 order = 0) : side_(order) {}
  // With 2 dimensions it is a square, and with over 3 a hypercube.
  static constexpr Shape cube(u64 order, unsigned dimensions = 3) { return {order, 0, dimensions}; }
  // With equal sides it is a square. Each must be below 2^32.
  static constexpr Shape rectangle(u64 rows, u64 cols) {
    return {cols, rows == cols ? 0 : static_cast<std::uint32_t>(rows), 2};
  }
  // As the ABI gives it.
  static constexpr Shape of(const u64* extents, u64 dimensions) {
    return dimensions == 2 ? rectangle(extents[0], extents[1])
                           : cube(extents[0], static_cast<unsigned>(dimensions));
  }

  constexpr unsigned dimensions() const { return dimensions_; }
  constexpr bool is_rectangle() const { return rows_ != 0; }
  constexpr bool is_square() const { return dimensions_ == 2 && !is_rectangle(); }
  constexpr ShapeKinds kind() const {
    if (dimensions_ == 2) return is_rectangle() ? LOSHU_RECTANGLES : LOSHU_SQUARES;
    return dimensions_ == 3 ? LOSHU_CUBES : LOSHU_HYPERCUBES;
  }

  // The length of a row. Unless this is a rectangle, it is the order.
  constexpr u64 side() const { return side_; }
  constexpr u64 layer_rows() const { return is_rectangle() ? rows_ : side_; }
  constexpr u64 extent(unsigned axis) const { return axis == 0 ? layer_rows() : side_; }
  constexpr Coordinates extents() const {
    Coordinates all{};
    for (unsigned axis = 0; axis < dimensions_; ++axis) all[axis] = extent(axis);
    return all;
  }
  constexpr u64 layers() const {
    u64 count = 1;
    for (unsigned axis = 2; axis < dimensions_; ++axis) count *= side_;
    return count;
  }
  constexpr Rect sheet() const { return {0, 0, layers() * layer_rows(), side_}; }
  constexpr u64 cell_count() const { return sheet().rows * side_; }

  // Of a cell of the sheet.
  constexpr Coordinates coordinates(u64 row, u64 col = 0) const {
    Coordinates at{};
    at[dimensions_ - 1] = col;
    for (unsigned axis = dimensions_ - 2; axis > 0; --axis, row /= side_) at[axis] = row % side_;
    at[0] = row;
    return at;
  }
  // The row of the sheet that holds this cell.
  constexpr u64 row_of(const Coordinates& at) const {
    u64 row = 0;
    for (unsigned axis = 0; axis + 1 < dimensions_; ++axis) row = row * side_ + at[axis];
    return row;
  }

  constexpr bool operator==(const Shape&) const = default;
  // The one with fewer cells comes first.
  constexpr std::strong_ordering operator<=>(const Shape& other) const {
    return std::tuple(cell_count(), dimensions_, side_) <=>
           std::tuple(other.cell_count(), other.dimensions_, other.side_);
  }

 private:
  constexpr Shape(u64 side, std::uint32_t rows, unsigned dimensions)
      : side_(side), rows_(rows), dimensions_(dimensions) {}

  u64 side_;
  std::uint32_t rows_ = 0;  // of a rectangle
  std::uint32_t dimensions_ = 2;
};

}  // namespace loshu

// Orders, shapes and sets of them, as users type them. Every parser throws Error.
#pragma once

#include <loshu/shape.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loshu {

inline constexpr u64 largest_order = 0xffff'ffff;

// A number of cells along one axis.
u64 parse_side(std::string_view text);
unsigned parse_dimensions(std::string_view text);
// "3x5" or "5x5x5". An order alone has the dimensions that are given, or else two.
Shape parse_shape(std::string_view text, std::optional<unsigned> dimensions = {});
// As parse_shape, but it refuses any shape that is not a square.
u64 parse_order(std::string_view text);
// The largest order in so many dimensions.
u64 largest_side(unsigned dimensions);
// Throws Error unless these extents make a shape, and it is within the limits.
Shape checked_shape(std::span<const u64> extents);

struct OrderRange {
  u64 first = 0, last = 0, step = 1;
  u64 count() const { return (last - first) / step + 1; }
  bool contains(u64 n) const { return n >= first && n <= last && (n - first) % step == 0; }
};

// "7", "3..50", "6..50:4", or a comma list of those.
std::vector<OrderRange> parse_orders(std::string_view text);

// The inverse of parse_orders, with even steps folded into ranges.
std::string format_orders(const std::vector<u64>& orders);

// Some orders, or a shape whose rows and columns may be ranges if it has two dimensions.
struct ShapeRange {
  u64 count() const { return sides.count() * (rows ? rows->count() : 1); }
  // An order alone matches a square, a cube or a hypercube of that order.
  bool contains(Shape shape) const;
  // Orders alone get `usual_dimensions`. Throws Error for a shape past the limits.
  void for_each(unsigned usual_dimensions, const std::function<void(Shape)>& visit) const;

  OrderRange sides;
  std::optional<OrderRange> rows{};
  unsigned dimensions = 0;  // 0 for orders alone
};

// As parse_orders, with items such as "5x5x5", "3x5" and "3x5..15:2" too.
std::vector<ShapeRange> parse_shapes(std::string_view text);
std::string format_shapes(const std::vector<Shape>& shapes);

std::vector<u64> extents_of(Shape shape);
std::string to_string(Shape shape);  // "5", "3x5", "5x5x5"
std::string title_of(Shape shape);   // "order 5", "shape 3x5"
// "cube", or for several kinds "array".
std::string noun_for(ShapeKinds kinds);
// "squares", "cubes and hypercubes"
std::string plural_for(ShapeKinds kinds);
// "layer 2", or in a hypercube "layer (1, 2)". One axis may be left open, as in "layer (*, 2)".
std::string layer_name(Shape shape, const Coordinates& at, std::optional<unsigned> any_on = {});
// Of a row of the sheet: "row 1", or "layer 2, row 1".
std::string row_name(Shape shape, u64 row);
// Of a cell of the sheet: "row 1, column 3", or "layer 2, row 1, column 3".
std::string cell_name(Shape shape, u64 row, u64 col);

// "48 MiB". It is rounded up, so that the figure in a refusal is enough when given as the limit.
std::string format_bytes(double bytes);

}  // namespace loshu

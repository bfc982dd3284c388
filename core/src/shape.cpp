// Shapes as text.
#include <loshu/error.hpp>
#include <loshu/orders.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string.hpp>

namespace loshu {
namespace {

Error not_a_shape(std::string_view text, const Error& cause) {
  return Error(fmt::format("'{}' is not a shape such as 3x5 or 5x5x5: {}", text, cause.what()));
}

// One part for each axis.
std::vector<std::string> split_into_sides(std::string_view text) {
  std::vector<std::string> parts;
  boost::split(parts, boost::replace_all_copy(std::string(text), "×", "x"), boost::is_any_of("xX"));
  return parts;
}

ShapeRange parse_shape_range(std::string_view text) {
  const std::vector<std::string> parts = split_into_sides(text);
  if (parts.size() == 1) return {parse_orders(text).front()};
  std::vector<OrderRange> extents;
  try {
    for (const std::string& part : parts) extents.push_back(parse_orders(part).front());
  } catch (const Error& error) {
    throw not_a_shape(text, error);
  }
  if (extents.size() == 2) return {extents[1], extents[0], 2};
  for (const OrderRange& extent : extents) {
    if (extent.count() > 1)
      throw Error(
          fmt::format("'{}' has a range; for several cubes, give the orders and their "
                      "dimensions apart, as 3..9 and 3",
                      text));
    if (extent.first != extents[0].first)
      throw Error(fmt::format("'{}' has unequal sides, which only a rectangle may have", text));
  }
  return {extents[0], {}, parse_dimensions(std::to_string(extents.size()))};
}

}  // namespace

u64 largest_side(unsigned dimensions) {
  // From three dimensions on, these are the largest with fewer than 2^63 cells.
  constexpr std::array<u64, max_dimensions - 1> sides{largest_order, 2'097'151, 55'108, 6'208,
                                                      1'448,         511,       234};
  return sides.at(dimensions - 2);
}

Shape checked_shape(std::span<const u64> extents) {
  const auto refuse = [&](std::string_view why) {
    return Error(fmt::format("the shape {} {}", fmt::join(extents, "x"), why));
  };
  if (extents.size() < 2 || extents.size() > max_dimensions)
    throw refuse(
        fmt::format("is past the limits: an array has 2 to {} dimensions", max_dimensions));
  const auto [least, greatest] = std::ranges::minmax(extents);
  if (least == 0 || greatest > largest_order)
    throw refuse(fmt::format("is past the limits: a side has 1 to {} cells", largest_order));
  if (extents.size() > 2 && least != greatest)
    throw refuse("has unequal sides, which only a rectangle may have");
  const Shape shape = Shape::of(extents.data(), extents.size());
  if (shape.is_rectangle() ? shape.cell_count() >> 63 != 0
                           : greatest > largest_side(shape.dimensions()))
    throw refuse("is too large: only a square may have 2^63 cells or more");
  return shape;
}

unsigned parse_dimensions(std::string_view text) {
  const std::string digits = boost::trim_copy(std::string(text));
  for (unsigned count = 2; count <= max_dimensions; ++count)
    if (digits == std::to_string(count)) return count;
  throw Error(fmt::format("an array has 2 to {} dimensions, not '{}'", max_dimensions, digits));
}

bool ShapeRange::contains(Shape shape) const {
  if (!sides.contains(shape.side())) return false;
  if (dimensions != 0 && dimensions != shape.dimensions()) return false;
  return rows ? rows->contains(shape.layer_rows()) : !shape.is_rectangle();
}

void ShapeRange::for_each(unsigned usual_dimensions,
                          const std::function<void(Shape)>& visit) const {
  const OrderRange firsts = rows.value_or(OrderRange{});
  std::vector<u64> extents(dimensions != 0 ? dimensions : usual_dimensions);
  for (u64 first = firsts.first; first <= firsts.last; first += firsts.step) {
    for (u64 side = sides.first; side <= sides.last; side += sides.step) {
      std::ranges::fill(extents, side);
      if (rows) extents[0] = first;
      visit(checked_shape(extents));
    }
  }
}

std::vector<ShapeRange> parse_shapes(std::string_view text) {
  std::vector<ShapeRange> ranges;
  if (split_into_sides(text).size() == 1) {
    for (const OrderRange& orders : parse_orders(text)) ranges.push_back({orders});
    return ranges;
  }
  std::vector<std::string> items;
  for (const std::string& item : boost::split(items, text, boost::is_any_of(",")))
    ranges.push_back(parse_shape_range(boost::trim_copy(item)));
  return ranges;
}

Shape parse_shape(std::string_view text, std::optional<unsigned> dimensions) {
  const std::vector<std::string> parts = split_into_sides(text);
  std::vector<u64> extents;
  try {
    for (const std::string& part : parts) extents.push_back(parse_side(part));
  } catch (const Error& error) {
    if (parts.size() == 1) throw;
    throw not_a_shape(text, error);
  }
  if (parts.size() == 1) extents.assign(dimensions.value_or(2), u64{extents[0]});
  if (dimensions.value_or(extents.size()) != extents.size())
    throw Error(fmt::format("'{}' has {} dimensions, not {}", text, extents.size(), *dimensions));
  return checked_shape(extents);
}

u64 parse_order(std::string_view text) {
  const Shape shape = parse_shape(text);
  if (!shape.is_square())
    throw Error(fmt::format("{} is a {}, and this is only for squares", to_string(shape),
                            noun_for(shape.kind())));
  return shape.side();
}

std::string to_string(Shape shape) {
  if (shape.is_square()) return std::to_string(shape.side());
  return fmt::format("{}", fmt::join(extents_of(shape), "x"));
}

std::vector<u64> extents_of(Shape shape) {
  const Coordinates extents = shape.extents();
  return {extents.begin(), extents.begin() + shape.dimensions()};
}

std::string title_of(Shape shape) {
  return (shape.is_square() ? "order " : "shape ") + to_string(shape);
}

std::string noun_for(ShapeKinds kinds) {
  switch (kinds) {
    case 0:
    case LOSHU_SQUARES: return "square";
    case LOSHU_RECTANGLES: return "rectangle";
    case LOSHU_CUBES: return "cube";
    case LOSHU_HYPERCUBES: return "hypercube";
    default: return "array";
  }
}

std::string plural_for(ShapeKinds kinds) {
  std::string text;
  for (ShapeKinds kind = LOSHU_SQUARES; kind <= LOSHU_HYPERCUBES; kind *= 2)
    if ((kinds & kind) != 0)
      text += (text.empty() ? "" : kinds < 2 * kind ? " and " : ", ") + noun_for(kind) + "s";
  return text;
}

std::string format_shapes(const std::vector<Shape>& shapes) {
  std::vector<std::string> parts;
  for (auto next = shapes.begin(); next != shapes.end();) {
    std::vector<u64> orders;
    for (; next != shapes.end() && next->is_square(); ++next) orders.push_back(next->side());
    parts.push_back(orders.empty() ? to_string(*next++) : format_orders(orders));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string layer_name(Shape shape, const Coordinates& at, std::optional<unsigned> any_on) {
  std::vector<std::string> numbers;
  for (unsigned axis = 0; axis + 2 < shape.dimensions(); ++axis)
    numbers.push_back(axis == any_on ? "*" : std::to_string(at[axis] + 1));
  if (numbers.size() == 1) return "layer " + numbers[0];
  return fmt::format("layer ({})", fmt::join(numbers, ", "));
}

std::string row_name(Shape shape, u64 row) {
  return fmt::format("{}row {}",
                     shape.dimensions() > 2 ? layer_name(shape, shape.coordinates(row)) + ", " : "",
                     row % shape.layer_rows() + 1);
}

std::string cell_name(Shape shape, u64 row, u64 col) {
  return fmt::format("{}, column {}", row_name(shape, row), col + 1);
}

}  // namespace loshu

#include "support/shapes.hpp"

#include "support/errors.hpp"
#include "support/strings.hpp"

#include <fmt/ranges.h>

namespace loshu::host {

Dimensions parse_dimension_list(std::string_view text) {
  Dimensions all;
  for (const OrderRange& range : with_context("it should be a number of axes, such as 3 or 3..5",
                                              [&] { return parse_orders(text); }))
    for (u64 count = range.first; count <= range.last; count += range.step)
      all.insert(parse_dimensions(std::to_string(count)));
  return all;
}

std::string sides_text(Shape shape) { return fmt::format("{}", fmt::join(extents_of(shape), "x")); }

ShapeKinds kinds_of(const Shapes& shapes) {
  ShapeKinds kinds = 0;
  for (const Shape shape : shapes) kinds |= shape.kind();
  return kinds;
}

void sort_by_kind(Shapes& shapes) {
  std::ranges::sort(shapes, {}, [](Shape shape) {
    return std::tuple(shape.kind(), shape.dimensions(), shape.layer_rows(), shape.side());
  });
}

std::string some_shapes(Shapes shapes) {
  constexpr std::size_t max_parts = 12;
  sort_by_kind(shapes);
  return size_word(kinds_of(shapes)) + (shapes.size() == 1 ? " " : "s ") +
         abridged(split(format_shapes(shapes), ','), max_parts, shapes.size());
}

double bytes_as_text(u64 cells, Shape shape) {
  return static_cast<double>(cells) *
         static_cast<double>(std::to_string(shape.cell_count()).size() + 1);
}

}  // namespace loshu::host

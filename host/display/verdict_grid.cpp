#include "display/verdict_grid.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr u64 largest_shown_order = 24;

}  // namespace

ShownCells ShownCells::of(const Square& square, const std::optional<IncompleteSquare>& incomplete) {
  ShownCells shown;
  if (std::max(square.order(), square.shape().layer_rows()) > largest_shown_order ||
      square.cell_count() > largest_shown_order * largest_shown_order)
    return shown;
  TileBuffer buffer;
  const Tile whole = buffer.view(square, square.whole());
  shown.values.resize(square.cell_count());
  for (u64 i = 0, k = 0; i < whole.rows; ++i)
    for (u64 j = 0; j < whole.cols; ++j, ++k)
      if (!incomplete || !incomplete->is_blank[k])
        shown.values[k] = square.value_of(whole.at(i, j));
  return shown;
}

Blocks verdict_grids(const Inspection& block, const ShownCells& cells) {
  const Shape shape = block.shape.value();
  if (cells.values.empty())
    return {Paragraph{shape.is_square() ? fmt::format("Its cells are not shown above order {}.",
                                                      largest_shown_order)
                                        : "It has too many cells to show."}};
  std::vector<Grid> layers;
  auto sorted = cells.values;
  std::ranges::sort(sorted);
  const u64 n = shape.side(), rows = shape.layer_rows();
  for (u64 top = 0; top < shape.sheet().rows; top += rows) {
    Grid& grid = layers.emplace_back(
        Grid{{shape.dimensions() > 2 ? layer_name(shape, shape.coordinates(top)) : "", n}});
    for (const auto& value : std::span(cells.values).subspan(top * n, rows * n)) {
      const auto rank = std::ranges::lower_bound(sorted, value) - sorted.begin();
      grid.cells.push_back({value ? block.scale.text(*value) : ""});
      grid.shades.push_back(
          value ? 1 - static_cast<double>(rank) / static_cast<double>(sorted.size()) : 0);
    }
  }
  if (!block.verdict || !shape.is_square()) return {layers.begin(), layers.end()};

  Grid& grid = layers[0];
  const LineSums& sums = block.verdict->sums;
  const auto marked = [&, intended = block.verdict->intended_sum()](Wide sum) {
    return Text(block.scale.text(sum), intended && sum != intended ? Tone::bad : Tone::plain);
  };
  std::ranges::transform(sums.rows, std::back_inserter(grid.row_sums), marked);
  std::ranges::transform(std::vector{sums.antidiagonal} + sums.cols + std::vector{sums.diagonal},
                         std::back_inserter(grid.bottom_sums), marked);
  return {grid};
}

}  // namespace loshu::host

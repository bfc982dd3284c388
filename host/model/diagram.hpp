// A square of numbers or letters, with some marked: a stage of a construction, or one side of a
// comparison.
#pragma once

#include <loshu/orders.hpp>
#include <loshu/scale.hpp>

#include "model/fields.hpp"
#include "support/escape.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace loshu::host {

inline constexpr u64 largest_explained_order = 64;
inline bool is_explainable(Shape shape) {
  return shape.is_square() && shape.side() <= largest_explained_order;
}

// Whether a summary or a picture shows the numbers of such an array.
inline bool is_printed(Shape shape) {
  return std::max(shape.side(), shape.layer_rows()) <= 12 && shape.cell_count() <= 256;
}

struct Diagram {
  struct Cell {
    std::string text;  // empty for an empty cell
    bool marked = false;
  };

  static Diagram of(std::string caption, u64 order, const auto& values) {
    Diagram diagram{std::move(caption), order};
    for (const auto value : values) diagram.cells.push_back({std::to_string(value)});
    return diagram;
  }

  // One for each layer. A square or a rectangle has just one, which gets the caption.
  static std::vector<Diagram> layers_of(const std::string& caption, Shape shape,
                                        std::span<const u64> values) {
    std::vector<Diagram> layers;
    for (u64 row = 0; row < shape.sheet().rows; row += shape.layer_rows())
      layers.push_back(
          of(shape.dimensions() > 2 ? layer_name(shape, shape.coordinates(row)) : caption,
             shape.side(), values.subspan(row * shape.side(), shape.layer_rows() * shape.side())));
    return layers;
  }

  // Equal to `order`, the number of columns, unless it is a rectangle.
  u64 rows() const { return cells.size() / order; }
  const Cell& at(u64 row, u64 col) const { return cells[row * order + col]; }
  // Whether a dividing line is drawn before this row or column.
  bool has_rule_before(u64 line) const { return block > 0 && line > 0 && line % block == 0; }
  // In characters, and at least 1.
  std::size_t widest_cell() const {
    std::size_t width = 1;
    for (const Cell& cell : cells) width = std::max(width, width_of(printable(cell.text)));
    return width;
  }
  // The same where a fraction's numerator is set above its denominator.
  std::size_t widest_stacked_cell() const {
    std::size_t width = 1;
    for (const Cell& cell : cells) {
      const auto parts = StackedFraction::of(cell.text);
      width = std::max(width, parts ? parts->before.size() + std::max(parts->numerator.size(),
                                                                      parts->denominator.size())
                                    : width_of(printable(cell.text)));
    }
    return width;
  }
  // False if it was read from a damaged record.
  bool has_all_cells() const { return order > 0 && cells.size() == Wide{order} * order; }

  std::string caption;
  u64 order = 0;
  u64 block = 0;  // a dividing line follows every so many rows and columns; 0 for none
  std::vector<Cell> cells{};
};

void fields(Diagram::Cell& cell, auto& field) {
  field("text", cell.text);
  field("marked", cell.marked);
}

void fields(Diagram& diagram, auto& field) {
  field("caption", diagram.caption);
  field("order", diagram.order);
  field("block", diagram.block);
  field("cells", diagram.cells);
}

}  // namespace loshu::host

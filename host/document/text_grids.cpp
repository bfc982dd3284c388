#include "document/text_grids.hpp"

#include "document/render.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Sets the grids under their captions, as many across as fit.
Blocks side_by_side(std::span<const Diagram> grids) {
  constexpr std::size_t gap = 3, width = terminal_width - 2;
  Blocks bands;
  std::size_t used = width;
  for (const Diagram& grid : grids) {
    const Texts lines = Texts{printable(grid.caption)} + grid_lines(grid, Spacing::tight);
    const std::size_t own = std::max(width_of(lines[0].plain()), width_of(lines[1].plain()));
    if (used + own > width) {
      bands.push_back(Verbatim{Texts(lines.size())});
      used = 0;
    }
    Texts& band = std::get<Verbatim>(bands.back()).lines;
    for (std::size_t i = 0; i < lines.size(); ++i)
      band[i] += std::string(used - width_of(band[i].plain()), ' ') + lines[i];
    used += own + gap;
  }
  return bands;
}

// The layers of each figure go under its name.
Blocks in_bands(const HeatMaps& maps, std::span<const Diagram> grids) {
  if (maps.shape.dimensions() == 2) return side_by_side(grids);
  Blocks blocks;
  for (const u64 layers = maps.shape.layers(); const HeatMaps::Figure& figure : maps.figures) {
    blocks = std::move(blocks) + Blocks{Paragraph{figure.name + ":"}} +
             side_by_side(grids.first(layers));
    grids = grids.subspan(layers);
  }
  return blocks;
}

}  // namespace

Texts grid_lines(const Diagram& diagram, Spacing spacing) {
  const bool is_even = spacing == Spacing::even;
  const std::size_t least_width = is_even ? diagram.widest_cell() : 1;
  Texts rows(diagram.rows());
  std::string rule;
  for (u64 j = 0; j < diagram.order; ++j) {
    std::size_t width = least_width;
    bool has_star = is_even;
    for (u64 i = 0; i < diagram.rows(); ++i) {
      width = std::max(width, width_of(printable(diagram.at(i, j).text)));
      has_star |= diagram.at(i, j).marked;
    }
    const std::string gap = j == 0 ? "" : diagram.has_rule_before(j) ? " | " : " ";
    for (u64 i = 0; i < diagram.rows(); ++i) {
      const auto& [content, marked] = diagram.at(i, j);
      const std::string shown = content.empty() ? "." : printable(content);
      rows[i] += gap + std::string(width - width_of(shown), ' ');
      rows[i] += marked ? Text(shown + "*", Tone::marked) : Text(has_star ? shown + " " : shown);
    }
    for (const char c : gap) rule += c == '|' ? '+' : '-';
    rule.append(width + (has_star ? 1 : 0), '-');
  }
  Texts lines;
  for (u64 i = 0; i < diagram.rows(); ++i) {
    if (diagram.has_rule_before(i)) lines.emplace_back(rule);
    lines.push_back(std::move(rows[i]));
  }
  return lines;
}

Blocks as_numbers(const HeatMaps& maps) {
  constexpr u64 largest_mapped_order = 39;
  const Shape shape = maps.shape;
  const std::vector<HeatMaps::Figure>& figures = maps.figures;
  const u64 cells = shape.cell_count();
  const bool is_pair = figures.size() == 2 && figures[0].picture->cells.size() == cells;
  if (!is_pair && !is_printed(shape)) return {Paragraph{"They are too large to print as numbers."}};
  std::vector<Diagram> grids;
  for (const HeatMaps::Figure& figure : figures)
    grids = std::move(grids) + Diagram::layers_of(figure.name, shape, figure.picture->cells);
  if (!is_pair) return in_bands(maps, grids);

  // If few cells differ, they are marked. Where the numbers would not fit, a map shows the marks.
  const u64 count = figures[0].picture->count_differences(*figures[1].picture);
  const bool has_marks =
      2 * count <= cells &&
      (is_printed(shape) || (shape.is_square() && shape.side() <= largest_mapped_order));
  const Blocks sentence{Paragraph{fmt::format(
      "{} of {} differ between {} and {}{}.", format_count(count), pluralize(cells, "cell"),
      figures[0].name, figures[1].name, has_marks ? ", and are marked *" : "")}};
  const u64 layers = shape.layers(), size = cells / layers;
  for (std::size_t k = 0; has_marks && k < cells; ++k) {
    Diagram::Cell &first = grids[k / size].cells[k % size],
                  &second = grids[layers + k / size].cells[k % size];
    first.marked = second.marked = first.text != second.text;
    if (!is_printed(shape)) first = {first.marked ? "*" : ""};
  }
  if (is_printed(shape)) return sentence + in_bands(maps, grids);
  grids[0].caption = "the cells that differ";
  return sentence + side_by_side(std::span(grids).first(has_marks ? 1 : 0));
}

}  // namespace loshu::host

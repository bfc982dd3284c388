#include "document/text_grids.hpp"

#include "support/escape.hpp"

namespace loshu::host {

Texts grid_lines(const Diagram& diagram, Spacing spacing) {
  const bool is_even = spacing == Spacing::even;
  const std::size_t least_width = is_even ? diagram.widest_cell() : 1;
  Texts rows(diagram.order);
  std::string rule;
  for (u64 j = 0; j < diagram.order; ++j) {
    std::size_t width = least_width;
    bool has_star = is_even;
    for (u64 i = 0; i < diagram.order; ++i) {
      width = std::max(width, width_of(printable(diagram.at(i, j).text)));
      has_star |= diagram.at(i, j).marked;
    }
    const std::string gap = j == 0 ? "" : diagram.has_rule_before(j) ? " | " : " ";
    for (u64 i = 0; i < diagram.order; ++i) {
      const auto& [content, marked] = diagram.at(i, j);
      const std::string shown = content.empty() ? "." : printable(content);
      rows[i] += gap + std::string(width - width_of(shown), ' ');
      rows[i] += marked ? Text(shown + "*", Tone::marked) : Text(has_star ? shown + " " : shown);
    }
    for (const char c : gap) rule += c == '|' ? '+' : '-';
    rule.append(width + (has_star ? 1 : 0), '-');
  }
  Texts lines;
  for (u64 i = 0; i < diagram.order; ++i) {
    if (diagram.has_rule_before(i)) lines.emplace_back(rule);
    lines.push_back(std::move(rows[i]));
  }
  return lines;
}

std::vector<Texts> side_by_side(const std::vector<Diagram>& grids, std::size_t width) {
  constexpr std::size_t gap = 3;
  std::vector<Texts> bands;
  std::size_t used = width;
  for (const Diagram& grid : grids) {
    const Texts lines = Texts{printable(grid.caption)} + grid_lines(grid, Spacing::tight);
    const std::size_t own = std::max(width_of(lines[0].plain()), width_of(lines[1].plain()));
    if (used + own > width) {
      bands.emplace_back();
      used = 0;
    }
    Texts& band = bands.back();
    band.resize(std::max(band.size(), lines.size()));
    for (std::size_t i = 0; i < lines.size(); ++i)
      band[i] += std::string(used - width_of(band[i].plain()), ' ') + lines[i];
    used += own + gap;
  }
  return bands;
}

}  // namespace loshu::host

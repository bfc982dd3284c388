#include "display/verdict_html.hpp"

#include "display/template.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr u64 largest_shown_order = 24;

Json table_of(const Inspection& block, const ShownCells& cells) {
  const u64 n = block.order.value();
  auto sorted = cells.values;
  std::ranges::sort(sorted);
  const auto& verdict = block.verdict;
  const auto intended = verdict ? verdict->intended_sum() : std::nullopt;
  const auto sum = [&](Wide value) {
    return Json{{"text", to_string(value)},
                {"is_sum", true},
                {"is_odd_one", intended && value != intended}};
  };
  const Json gap{{"text", ""}, {"is_sum", true}, {"is_odd_one", false}};

  Json rows = Json::array();
  for (u64 i = 0; i < n; ++i) {
    Json row = verdict ? Json::array({gap}) : Json::array();
    for (const auto& value : std::span(cells.values).subspan(i * n, n)) {
      const auto rank = static_cast<u64>(std::ranges::lower_bound(sorted, value) - sorted.begin());
      row.push_back({{"text", value ? to_string(*value) : ""},
                     {"shade", value ? 45 - 45 * rank / (n * n) : 0}});
    }
    if (verdict) row.push_back(sum(verdict->sums.rows[i]));
    rows.push_back({{"cells", row}});
  }
  if (!verdict) return rows;
  // Each diagonal's sum is where it leads.
  Json sums = Json::array({sum(verdict->sums.antidiagonal)});
  for (const Wide value : verdict->sums.cols) sums.push_back(sum(value));
  sums.push_back(sum(verdict->sums.diagonal));
  rows.push_back({{"cells", sums}});
  return rows;
}

}  // namespace

ShownCells ShownCells::of(const Square& square, const std::optional<IncompleteSquare>& incomplete) {
  ShownCells shown;
  if (square.order() > largest_shown_order) return shown;
  TileBuffer buffer;
  const Tile whole = buffer.view(square, square.whole());
  shown.values.resize(square.cell_count());
  for (u64 i = 0, k = 0; i < whole.rows; ++i)
    for (u64 j = 0; j < whole.cols; ++j, ++k)
      if (!incomplete || !incomplete->is_blank[k])
        shown.values[k] = square.value_of(whole.at(i, j));
  return shown;
}

std::string verdict_html(const Inspection& block, const Strings& lines, const ShownCells& cells) {
  Strings remarks;
  for (const std::string& line : std::span(lines).subspan(1))
    remarks.push_back(join(split(line, '\n'), " "));  // the page does its own wrapping
  if (cells.values.empty())
    remarks.push_back(fmt::format("its cells are not shown above order {}", largest_shown_order));
  return render("verdict.html", {{"passed", block.status == BlockStatus::pass},
                                 {"status", name_of(block.status)},
                                 {"headline", lines.at(0)},
                                 {"remarks", remarks},
                                 {"has_table", !cells.values.empty()},
                                 {"rows", cells.values.empty() ? Json() : table_of(block, cells)}});
}

}  // namespace loshu::host

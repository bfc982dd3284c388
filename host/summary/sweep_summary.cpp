#include "summary/sweep_summary.hpp"

#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {

std::vector<Findings::Line> Findings::lines() const {
  std::vector<Line> lines{{"pass", format_count(stats.passed), format_count(stats.unique)}};
  for (const Property one : stats.worth_naming(never_tested)) {
    std::string what(name_of(one));
    if (stats.untested[one] > 0)
      what += fmt::format(" ({} not tested)", format_count(stats.untested[one]));
    lines.push_back(
        {what, format_count(stats.with[one]), format_count(stats.unique_with[one]), true});
  }
  if (stats.wrong() > 0) lines.push_back({"fail", format_count(stats.wrong())});
  if (stats.faults > 0) lines.push_back({"no verdict", format_count(stats.faults)});
  if (stats.unsupported() > 0) lines.push_back({"unsupported", format_count(stats.unsupported())});
  return lines;
}

std::string Findings::where() const {
  return describe_orders(orders) + (orders.size() > 1 ? ", at each" : "");
}

std::string SweepSummary::title() const {
  return fmt::format("{}, in {}", label ? fmt::format("{} ({})", *label, method) : method,
                     pluralize(variant_count, "variant"));
}

void SweepSummary::add_order(u64 order, const GroupStats& stats, bool merge_equal_orders) {
  constexpr std::size_t max_kept = 200;
  ++order_count_;
  const auto same =
      merge_equal_orders ? std::ranges::find(findings_, stats, &Findings::stats) : findings_.end();
  if (same != findings_.end()) return same->orders.push_back(order);
  if (findings_.size() < max_kept) findings_.push_back({{order}, stats, context.never_tested});
}

Excerpt<Findings> SweepSummary::findings(std::size_t limit) const {
  Excerpt<Findings> shown;
  shown.items = findings_;
  std::ranges::stable_sort(shown.items, std::greater(),
                           [](const Findings& one) { return one.stats.passed > 0; });
  shown.items.resize(std::min(limit, findings_.size()));
  u64 left_out = order_count_;
  bool is_abridged = false;
  for (const Findings& one : shown.items) {
    left_out -= one.orders.size();
    is_abridged |= has_abridged_list(one.where());
  }
  if (left_out > 0 || is_abridged)
    shown.omissions.push_back(
        {left_out > 0 ? pluralize(left_out, "more order") : "the ends of long lists of orders",
         context.grouped_by("order")});
  return shown;
}

}  // namespace loshu::host

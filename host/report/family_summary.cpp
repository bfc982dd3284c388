#include "report/family_summary.hpp"

#include "report/rules.hpp"

#include <fmt/format.h>

namespace loshu::host {

std::vector<Findings::Line> Findings::lines() const {
  std::vector<Line> lines{{"pass", grouped(tally.passed), grouped(tally.distinct)}};
  for (const Property one : tally.worth_naming(never_tested)) {
    std::string what(name_of(one));
    if (tally.untested[one] > 0)
      what += fmt::format(" ({} not tested)", grouped(tally.untested[one]));
    lines.push_back({what, grouped(tally.with[one]), grouped(tally.distinct_with[one]), true});
  }
  if (tally.wrong() > 0) lines.push_back({"fail", grouped(tally.wrong())});
  if (tally.faults > 0) lines.push_back({"no verdict", grouped(tally.faults)});
  if (tally.unsupported() > 0) lines.push_back({"unsupported", grouped(tally.unsupported())});
  return lines;
}

std::string Findings::where() const {
  return describe_orders(orders) + (orders.size() > 1 ? ", at each" : "");
}

std::string FamilySummary::title() const {
  return fmt::format("{}, in {}", label ? fmt::format("{} ({})", *label, method) : method,
                     counted(variant_count, "variant"));
}

void FamilySummary::add_order(u64 order, const Tally& tally, bool merges) {
  constexpr std::size_t most_kept = 200;
  ++order_count_;
  const auto same =
      merges ? std::ranges::find(findings_, tally, &Findings::tally) : findings_.end();
  if (same != findings_.end()) return same->orders.push_back(order);
  if (findings_.size() < most_kept) findings_.push_back({{order}, tally, context.never_tested});
}

Listing<Findings> FamilySummary::findings(std::size_t most) const {
  Listing<Findings> shown;
  shown.items = findings_;
  std::ranges::stable_sort(shown.items, std::greater(),
                           [](const Findings& one) { return one.tally.passed > 0; });
  shown.items.resize(std::min(most, findings_.size()));
  u64 left_out = order_count_;
  bool is_abridged = false;
  for (const Findings& one : shown.items) {
    left_out -= one.orders.size();
    is_abridged |= has_abridged_list(one.where());
  }
  if (left_out > 0 || is_abridged)
    shown.cuts.push_back(
        {left_out > 0 ? counted(left_out, "more order") : "the ends of long lists of orders",
         context.grouped_by("order")});
  return shown;
}

}  // namespace loshu::host

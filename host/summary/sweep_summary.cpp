#include "summary/sweep_summary.hpp"

namespace loshu::host {

void OutcomeCounts::add(const GroupStats& stats) {
  jobs += stats.jobs;
  passed += stats.passed;
  distinct += stats.unique;
  wrong += stats.wrong();
  faults += stats.faults;
  unsupported += stats.unsupported();
}

// With one parameter, the variants are its values, such as a class's programs.
bool SweepSummary::is_listed() const {
  if (!has_findings()) return true;
  const auto is_like_first = [&](const VariantSummary* one) {
    return one->has_results_of(*variants[0]);
  };
  return variant_count <= (values.varying().size() == 1 ? 40 : 12) &&
         !std::ranges::all_of(variants, is_like_first);
}

void SweepSummary::add_order(u64 order, const GroupStats& stats) {
  ++order_count;
  totals.add(stats);
  for (const Property property : stats.worth_naming().members()) {
    PropertyTotals& found = properties[property];
    found.squares += stats.with[property];
    found.distinct += stats.unique_with[property];
    found.untested += stats.untested[property];
    if (stats.with[property] > 0) found.orders.push_back(order);
  }
  OutcomeCounts counts;
  counts.add(stats);
  const auto same = std::ranges::find(order_groups, counts, &Orders::at_each);
  if (same != order_groups.end()) return same->orders.push_back(order);
  if (order_groups.size() < max_order_groups) order_groups.push_back({{order}, counts});
}

}  // namespace loshu::host

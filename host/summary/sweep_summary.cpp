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

// If only one parameter varies, more rows are allowed, as each is just one of its values.
bool SweepSummary::is_listed() const {
  if (!has_findings()) return true;
  const auto is_like_first = [&](const VariantSummary* one) {
    return one->has_results_of(*variants[0]);
  };
  return variant_count <= (values.varying().size() == 1 ? 40 : 12) &&
         !std::ranges::all_of(variants, is_like_first);
}

void SweepSummary::add_shape(Shape shape, const GroupStats& stats) {
  ++shape_count;
  totals.add(stats);
  for (const Property property : stats.worth_naming().members()) {
    PropertyTotals& found = properties[property];
    found.squares += stats.with[property];
    found.distinct += stats.unique_with[property];
    found.untested += stats.untested[property];
    if (stats.with[property] > 0) found.shapes.push_back(shape);
  }
  OutcomeCounts counts;
  counts.add(stats);
  const auto same = std::ranges::find(shape_groups, counts, &AlikeShapes::at_each);
  if (same != shape_groups.end()) return same->shapes.push_back(shape);
  if (shape_groups.size() < max_shape_groups) shape_groups.push_back({{shape}, counts});
}

}  // namespace loshu::host

#include "summary/measure_summary.hpp"

namespace loshu::host {

void MeasureSummary::add(const Record& job) {
  if (const Number* value = job.measures.value_of(name)) {
    has_long_integers |= !value->is_real() && value->brief() != value->text();
    results_.emplace_back(*value);
    return;
  }
  const Outcome* error = job.measures.errors.find(name);
  results_.emplace_back(error != nullptr ? error->status : Status::error);
}

void MeasureSummary::finish(JobSpan jobs, const std::vector<SweepSummary>& sweeps) {
  constexpr std::size_t max_listed_variants = 8;
  // The place in `series` of each variant that is listed, and of each sweep that is not.
  std::map<const void*, std::size_t> places;
  const auto add_series = [&](const void* key, Series empty) {
    if (++series_count > max_series) return;
    places[key] = series.size();
    series.push_back(std::move(empty));
  };
  for (const SweepSummary& sweep : sweeps) {
    if (!sweep.statuses.contains(Status::pass)) continue;
    if (sweep.variant_count > std::min(sweep.variants.size(), max_listed_variants)) {
      add_series(&sweep, {short_name(sweep.name()), true});
      continue;
    }
    for (const VariantSummary* variant : sweep.variants)
      if (variant->counts.passed > 0) add_series(variant, {variant->name});
  }

  for (const JobSummary& job : jobs) {
    auto place = places.find(&sweeps[job.sweep]);
    if (place == places.end()) place = places.find(job.variant);
    if (place == places.end() || !job.passed()) continue;
    shapes.insert(shapes.end(), job.shape);
    AtShape& found = series[place->second].by_shape[job.shape];
    if (const auto* value = std::get_if<Number>(&results_[job.record_index]))
      found.values.add(*value);
    else
      found.missing = std::get<Status>(results_[job.record_index]);
  }
  results_ = {};
}

}  // namespace loshu::host

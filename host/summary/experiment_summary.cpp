#include "summary/experiment_summary.hpp"

#include "model/hash.hpp"
#include "summary/reproduce.hpp"

namespace loshu::host {
namespace {

// What the summary of a whole run may keep.
constexpr u64 picture_cells_budget = 2'000'000, stage_cells_budget = 100'000;
constexpr u64 values_budget = 50'000, variants_budget = 20'000;

}  // namespace

ExperimentSummary::ExperimentSummary(const Plan& whole, const Experiment& planned, u64 job_count)
    : plan(whole),
      experiment(planned),
      planned_jobs(job_count),
      gallery(share_of(picture_cells_budget)),
      constructions{share_of(stage_cells_budget)},
      values_left_(share_of(values_budget)),
      values_use_order_(std::ranges::any_of(planned.sweeps, &Sweep::uses_order)) {
  variants_left_.fill(std::clamp<u64>(share_of(variants_budget), 40, 1000));
  Shapes largest(std::min(planned.shapes.size(), shapes_with_times));
  std::ranges::partial_sort_copy(planned.shapes, largest, std::greater());
  least_shape_with_times_ = largest.back();
  for (const std::string& name : planned.settings.measures) measures.emplace_back(name);
  for (const Sweep& sweep : planned.sweeps)
    if (sweep.file && sweep.label) files_by_label_.emplace(*sweep.label, *sweep.file);
  jobs_.reserve(planned_jobs);
  variant_keys_.reserve(planned_jobs);
}

Disposition ExperimentSummary::disposition_of(Status status) const {
  if (status == Status::pass) return Disposition::passed;
  if (status == Status::fail && experiment.allow_fail) return Disposition::allowed_to_fail;
  const bool is_skipped = status == Status::unsupported && !experiment.settings.unsupported_fails;
  return is_skipped ? Disposition::skipped : Disposition::failed;
}

void ExperimentSummary::add(const Record& job) {
  const JobStats stats = JobStats::of(job);
  counts.add(stats);
  gallery.add(job);
  if (experiment.settings.stages && job.passed()) constructions.add(job);
  for (MeasureSummary& measure : measures) measure.add(job);
  for (const auto& [name, error] : job.measures.errors)
    if (auto& group = missing_values.add(name, error, job.title(), job.shape.kind());
        group.count == 1)
      group.command = reproduce_command(job, plan);

  const std::string& method = job.variant.method;
  SweepSummary& sweep =
      sweeps_[hash_combine(job.label ? hash_of_text(*job.label) : 0, hash_of_text(method))];
  if (sweep.method.empty()) std::tie(sweep.method, sweep.label) = std::tie(method, job.label);
  sweep.values.add(job, stats, value_table_for(job.shape), values_left_);

  VariantSummary* variant =
      track_variant(job, variant_keys_.emplace_back(job.variant_key()), sweep);
  JobSummary kept{{stats, job.shape}};
  kept.record_index = static_cast<std::uint32_t>(jobs_.size());
  kept.sweep = static_cast<std::uint32_t>(&sweep - sweeps_.groups.data());
  kept.disposition = disposition_of(job.status);
  failures += kept.disposition == Disposition::failed ? 1 : 0;
  if (job.verdict) {
    kept.digests = Digests::of(*job.verdict);
    has_fingerprints |= job.passed() && job.verdict->fingerprint_seed.has_value();
  }
  if (variant != nullptr && !job.passed()) kept.reason = variant->add_reason(job, plan);
  if (variant != nullptr && job.passed() && job.timing) {
    variant->add_time(job);
    if (is_timed(job.shape) || job.shape >= least_shape_with_times_)
      kept.timing = &timings_.emplace_back(*job.timing);
  }
  jobs_.push_back(kept);
}

// Which table of ValueCounts counts the jobs of this shape. Many shapes are pooled in one, unless
// the values depend on the order: a shape's effect would then be taken for a value's. Only the
// first few shapes are then counted.
std::optional<Shape> ExperimentSummary::value_table_for(Shape shape) const {
  constexpr std::size_t max_apart = 4, max_tables = 6;
  if (experiment.shapes.size() > max_apart && !values_use_order_) return ValueCounts::all_shapes;
  const auto counted_shapes = take_first(experiment.shapes, max_tables);
  return std::ranges::count(counted_shapes, shape) > 0 ? std::optional(shape) : std::nullopt;
}

// Two patterns may match files of one name, so a label alone does not identify the file.
std::optional<std::string> ExperimentSummary::file_of(const Record& job) const {
  for (auto [next, end] = files_by_label_.equal_range(job.label.value_or("")); next != end; ++next)
    if (std::ranges::count(job.variant.params, Value(next->second), &Param::value) > 0)
      return next->second;
  return std::nullopt;
}

// One method that fails everywhere must not crowd out the others. So the first job of each sweep
// with each status is always tracked.
VariantSummary* ExperimentSummary::track_variant(const Record& job, u64 key, SweepSummary& sweep) {
  const bool is_first = sweep.statuses.insert(job.status).second;
  if (const auto found = tracked_.find(key); found != tracked_.end()) return &found->second;
  u64& room = variants_left_[job.passed() ? 0 : job.failed() ? 1 : 2];
  if (room == 0 && !is_first) {
    tracks_all_that_pass &= !job.passed();
    return nullptr;
  }
  room -= std::min<u64>(room, 1);
  return &tracked_.emplace(key, VariantSummary{short_name(job.name), file_of(job)}).first->second;
}

void ExperimentSummary::finish() {
  const auto position = [](const JobSummary& job) {
    return std::pair(job.shape, job.record_index);
  };
  if (!std::ranges::is_sorted(jobs_, {}, position)) std::ranges::sort(jobs_, {}, position);
  by_shape = group_adjacent(JobSpan(jobs_), &JobSummary::shape);
  gather_variants();
  count_sweeps();
  for (MeasureSummary& measure : measures) measure.finish(jobs_, sweeps());
  for (const JobSummary& job : jobs_)
    if (job.passed()) classes.add(job.digests);
  is_race_ = experiment.settings.repeats > 1 && !timed_shapes(2).empty();
}

void ExperimentSummary::gather_variants() {
  std::vector<std::pair<u64, std::uint32_t>> with_sweeps;
  with_sweeps.reserve(jobs_.size());
  for (JobSummary& job : jobs_) {
    const u64 key = with_sweeps.emplace_back(variant_keys_[job.record_index], job.sweep).first;
    const auto found = tracked_.find(key);
    if (found == tracked_.end()) continue;
    VariantSummary& variant = found->second;
    if (variant.jobs.empty()) {
      variants.push_back(&variant);
      sweeps_.groups[job.sweep].variants.push_back(&variant);
    }
    job.variant = &variant;
    variant.jobs.push_back(&job);
    variant.counts.add(job);
  }
  variant_keys_ = std::vector<u64>();

  std::ranges::sort(with_sweeps);
  with_sweeps.erase(std::unique(with_sweeps.begin(), with_sweeps.end()), with_sweeps.end());
  variant_count = with_sweeps.size();
  for (const auto& [key, sweep] : with_sweeps) ++sweeps_.groups[sweep].variant_count;
}

void ExperimentSummary::count_sweeps() {
  std::map<std::string, u64> sweeps_by_name;
  for (const SweepSummary& sweep : sweeps_.groups)
    for (const std::string& name : std::set{lower_case(sweep.method), lower_case(sweep.name())})
      ++sweeps_by_name[name];
  for (SweepSummary& sweep : sweeps_.groups)
    sweep.shares_name = sweeps_by_name[lower_case(sweep.name())] > 1;
  for (const auto jobs : by_shape) {
    std::map<std::uint32_t, GroupStatsBuilder> by_sweep;
    for (const JobSummary& job : jobs)
      if (sweeps_.groups[job.sweep].has_findings()) by_sweep[job.sweep].add(job);
    for (auto& [sweep, builder] : by_sweep)
      sweeps_.groups[sweep].add_shape(jobs[0].shape, builder.take());
  }
}

std::vector<const SweepSummary*> ExperimentSummary::sweeps_with_findings() const {
  std::vector<const SweepSummary*> found;
  for (const SweepSummary& sweep : sweeps())
    if (sweep.has_findings()) found.push_back(&sweep);
  return found;
}

u64 ExperimentSummary::count_shapes_with_passes() const {
  return static_cast<u64>(std::ranges::count_if(
      by_shape, [](auto jobs) { return std::ranges::any_of(jobs, &JobSummary::passed); }));
}

std::vector<Race> ExperimentSummary::timed_shapes(std::size_t least_jobs) const {
  if (!tracks_all_that_pass) return {};  // the fastest could be missing
  std::vector<Race> races;
  for (const auto jobs : by_shape)
    if (Race race(jobs); race.ranked.size() >= least_jobs) races.push_back(std::move(race));
  return races;
}

}  // namespace loshu::host

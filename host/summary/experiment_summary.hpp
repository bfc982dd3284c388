// What one experiment's records add up to. They are added one at a time, and not kept.
#pragma once

#include "config/plan.hpp"
#include "summary/constructions.hpp"
#include "summary/gallery.hpp"
#include "summary/kinship.hpp"
#include "summary/measure_summary.hpp"
#include "summary/race.hpp"
#include "summary/sweep_summary.hpp"
#include "support/grouping.hpp"

#include <deque>

namespace loshu::host {

class ExperimentSummary {
 public:
  // A run has a fixed budget of variants, values and pictures, which its experiments share equally.
  ExperimentSummary(const Plan& whole, const Experiment& planned, u64 job_count);
  ExperimentSummary(const ExperimentSummary&) = delete;
  ExperimentSummary& operator=(const ExperimentSummary&) = delete;

  void add(const Record& job);
  // Call this after the last add, and before anything below is read.
  void finish();

  Disposition disposition_of(Status status) const;
  // How many planned jobs have no record.
  u64 missing() const { return planned_jobs - std::min(planned_jobs, counts.jobs); }
  // Whether the times of one job at this shape are more than noise.
  bool is_timed(Shape shape) const {
    return Job{.shape = shape, .settings = experiment.settings}.is_timed();
  }
  // What messages call its arrays, and their sizes: "square" and "order", or "cube" and "shape".
  std::string noun() const { return noun_for(experiment.kinds); }
  std::string size_noun() const { return size_word(experiment.kinds); }
  bool has_timed_shape() const { return is_timed(by_shape.back()[0].shape); }
  // Whether it is the only experiment of its run.
  bool is_alone() const { return plan.experiments.size() == 1; }
  const std::vector<SweepSummary>& sweeps() const { return sweeps_.groups; }
  std::vector<const SweepSummary*> sweeps_with_findings() const;
  bool has_sweep() const { return std::ranges::any_of(sweeps(), &SweepSummary::has_findings); }
  bool has_programs() const { return !files_by_label_.empty(); }
  u64 count_shapes_with_passes() const;

  // The shapes at which so many jobs have a time. Small jobs that ran once have one only at the
  // experiment's largest few shapes.
  std::vector<Race> timed_shapes(std::size_t least_jobs) const;
  static constexpr std::size_t shapes_with_times = 6;
  // Whether repeated jobs can be compared at some shape.
  bool is_race() const { return is_race_; }

  const Plan& plan;
  const Experiment& experiment;
  const u64 planned_jobs;
  JobCounts counts;
  u64 failures = 0;               // jobs that fail the run
  std::vector<JobSpan> by_shape;  // its jobs, the smallest shape first

  // There may be too many variants for all to have a summary. Those that have are "tracked".
  Variants variants;
  u64 variant_count = 0;
  bool tracks_all_that_pass = true;

  ClassCounter classes;  // of the squares that passed
  Gallery gallery;
  Constructions constructions;
  std::vector<MeasureSummary> measures;
  MissingValues missing_values;
  bool has_fingerprints = false;  // some square passed by fingerprint, and not exactly

 private:
  u64 share_of(u64 budget) const { return budget / plan.experiments.size() + 1; }
  std::optional<Shape> value_table_for(Shape shape) const;
  std::optional<std::string> file_of(const Record& job) const;
  VariantSummary* track_variant(const Record& job, u64 key, SweepSummary& sweep);
  void gather_variants();
  void count_sweeps();

  std::vector<JobSummary> jobs_;
  std::vector<u64> variant_keys_;  // of each job, until finish
  std::deque<Timing> timings_;
  OrderedGroups<SweepSummary, u64> sweeps_;
  std::multimap<std::string, std::string> files_by_label_;  // of the planned programs
  u64 values_left_;
  bool values_use_order_, is_race_ = false;
  Shape least_shape_with_times_;
  std::unordered_map<u64, VariantSummary> tracked_;  // by Job::variant_key()
  std::array<u64, 3> variants_left_{};  // how many more to track: passing, failing, unsupported
};

}  // namespace loshu::host

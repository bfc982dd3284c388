// What a run's records add up to. The terminal, summary.md and report.html all show this.
#pragma once

#include "experiments/folder.hpp"
#include "report/rules.hpp"

namespace loshu::host {

using Jobs = std::vector<const Record*>;

struct MethodSummary {
  std::string name;
  Jobs jobs;
  u64 passed = 0, failed = 0, unsupported = 0;
  double seconds = 0, cell_count = 0;  // of the jobs that passed
  std::optional<std::string> timing_note{};
  std::vector<Observation> properties{};

  // Its name, its three counts, its time with `note` after it if it has a note, and its rate.
  Words cells(const std::string& note) const;
};

struct OrderSummary {
  u64 order = 0;
  Jobs all_jobs{};
  Jobs jobs{};    // but for the unsupported
  Jobs ranked{};  // those that passed, fastest first

  // For a job that is ranked.
  double ratio_to_fastest(const Record& job) const;
  static Words timing_headings();
  Words timing_cells(const Record& job) const;

  // Who won, or why nobody did. Empty with fewer than two to compare.
  std::string describe_speed() const;
  const Record* winner() const;
  // Which squares are identical, and which are rotations or reflections of each other.
  Words coincidences() const;
  // The methods whose square is like no other.
  Words loners() const;
};

struct ExperimentSummary {
  const Experiment* experiment;
  std::vector<MethodSummary> methods;
  std::vector<OrderSummary> orders;

  // The orders whose times are worth a table.
  std::vector<const OrderSummary*> largest_ranked(std::size_t most = 3) const;

  // Each with the orders at which it was seen.
  Words coincidences() const;
  Words winners() const;
};

struct Summary {
  explicit Summary(const Results& results);  // which must outlive it

  // "All 12 squares passed", or "1 of 12 jobs failed; 3 jobs not yet run"
  std::string headline() const;

  const Manifest& manifest;
  std::vector<ExperimentSummary> experiments;
  Jobs failures, allowed_failures;
  u64 passed = 0, unsupported = 0, missing = 0;
};

// A shell command that runs just this job.
std::string reproduce_command(const Record& job, const Plan& plan, std::optional<Rect> window = {});

}  // namespace loshu::host

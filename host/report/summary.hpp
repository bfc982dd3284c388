// What a run's records add up to. The terminal, summary.md and report.html all show this.
#pragma once

#include "experiments/folder.hpp"
#include "report/order_summary.hpp"
#include "report/rules.hpp"

namespace loshu::host {

struct MethodSummary {
  std::string name;
  Jobs jobs;
  u64 passed = 0, failed = 0, unsupported = 0;
  double seconds = 0, cell_count = 0;       // of the jobs that passed
  std::optional<double> build_seconds = 0;  // unset if any of them lacks it
  std::optional<std::string> timing_note{};
  std::vector<Observation> properties{};

  // Its name, its three counts, its time to build with `note` after it if it has a note, its whole
  // time, and the rate that makes.
  Words cells(const std::string& note) const;
};

struct ExperimentSummary {
  const Experiment* experiment;
  std::vector<MethodSummary> methods;
  std::vector<OrderSummary> orders;

  // The orders whose times are worth a table.
  std::vector<const OrderSummary*> largest_ranked(std::size_t most = 3) const;

  // Of the squares that passed, at all its orders.
  std::string describe_classes() const;

  // Each with the orders at which it was seen.
  Words relations() const;
  Words winners() const;
};

struct Summary {
  explicit Summary(const Results& results);  // which must outlive it

  // "All 12 squares passed", or "1 of 12 jobs failed; 3 jobs not yet run"
  std::string headline() const;
  // "AMD EPYC, 2 cores, AVX2; the jobs ran on 1 thread"
  std::string describe_hardware() const;

  const Manifest& manifest;
  std::vector<ExperimentSummary> experiments;
  Jobs failures, allowed_failures;
  u64 passed = 0, unsupported = 0, missing = 0;
};

// A shell command that runs just this job: `compare`, or `generate` if it is given flags.
std::string reproduce_command(const Record& job, const Plan& plan,
                              const Words& generate_flags = {});

}  // namespace loshu::host

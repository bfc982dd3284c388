// What a run's records add up to. The terminal, summary.md and report.html all show this.
#pragma once

#include "experiments/manifest.hpp"
#include "report/experiment_summary.hpp"

namespace loshu::host {

// Counts some failures, and keeps the first few. One method that fails everywhere must not crowd
// the others out, so the methods take turns, as do their kinds of failure.
class Failures {
 public:
  void add(const Record& job);
  u64 count() const { return count_; }
  Listing<const Record*> first(std::size_t most) const;

 private:
  u64 count_ = 0;
  std::set<Status> statuses_;
  std::unordered_map<u64, u64> counts_by_kind_;
  std::multimap<u64, Record> by_turn_;
};

class Summary {
 public:
  explicit Summary(const Manifest& planned);  // which must outlive it

  void add(const Record& job);
  // After the last add, and before all that follows.
  void finish();

  // "All 12 squares passed", or "1 of 12 jobs failed; 3 jobs not yet run"
  std::string headline() const;
  // Whether it is finished, some square passed, and no job failed that was not allowed to.
  bool is_success() const { return failures.count() == 0 && missing == 0 && passed > 0; }
  // "AMD EPYC, 2 cores, AVX2; the jobs ran on 1 thread"
  std::string describe_hardware() const;
  // Of the whole run.
  Words caveats() const;
  // Those that have any record.
  Listing<const ExperimentSummary*> experiments(std::size_t most = ~std::size_t{0}) const;

  const Manifest& manifest;
  Failures failures, allowed_failures;
  u64 passed = 0, unsupported = 0, missing = 0;
  bool has_killed_jobs = false;

 private:
  std::deque<ExperimentSummary> experiments_;
  std::unordered_map<std::string, ExperimentSummary*> by_name_;
  ThreadCounts threads_;
  std::map<std::string, std::set<std::string>> builds_;  // the hashes of each method
};

}  // namespace loshu::host

// What a run's records add up to. The terminal, summary.md and report.html all show this.
#pragma once

#include "results/manifest.hpp"
#include "summary/experiment_summary.hpp"

namespace loshu::host {

// Counts failed jobs, and keeps a few to show. One method that fails everywhere must not crowd out
// the others, so it keeps the first failure of each method and status, then the second of each, and
// so on.
class Failures {
 public:
  void add(const Record& job);
  u64 count() const { return count_; }
  Excerpt<const Record*> first(std::size_t limit) const;

 private:
  u64 count_ = 0;
  std::set<Status> statuses_;
  std::unordered_map<u64, u64> counts_by_kind_;
  std::multimap<u64, Record> by_round_;
};

class Summary {
 public:
  explicit Summary(const Manifest& planned);  // the manifest must outlive it

  void add(const Record& job);
  // Call this after the last add, and before anything below.
  void finish();

  // "All 12 squares passed", or "1 of 12 jobs failed; 3 jobs not yet run"
  std::string headline() const;
  // Whether it is finished, some square passed, and no job failed that was not allowed to.
  bool is_success() const { return failures.count() == 0 && missing == 0 && passed > 0; }
  // "AMD EPYC, 2 cores, AVX2; the jobs ran on 1 thread"
  std::string describe_hardware() const;
  // Warnings about the whole run, such as that it is only one shard.
  Strings caveats() const;
  // The experiments that have any record.
  Excerpt<const ExperimentSummary*> experiments(std::size_t limit = ~std::size_t{0}) const;

  const Manifest& manifest;
  Failures failures, allowed_failures;
  u64 passed = 0, unsupported = 0, missing = 0;  // counts of jobs
  bool has_killed_jobs = false;

 private:
  std::deque<ExperimentSummary> experiments_;
  std::unordered_map<std::string, ExperimentSummary*> by_name_;
  ThreadCounts threads_;
  std::map<std::string, std::set<std::string>> builds_;  // the hashes of each method
  std::set<std::string> changed_files_;
};

}  // namespace loshu::host

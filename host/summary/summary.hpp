// What a run's records add up to. report/ makes a document of it.
//
// A million records take over a gigabyte, so each is added and dropped. A summary keeps a small
// JobSummary for every job, but names, times and pictures only for a bounded number.
#pragma once

#include "results/manifest.hpp"
#include "summary/experiment_summary.hpp"

namespace loshu::host {

class Summary {
 public:
  explicit Summary(const Manifest& planned);  // the manifest must outlive it

  void add(const Record& job);
  // Call this after the last add, and before anything below is read.
  void finish();

  // Whether a job failed that was not allowed to, or a measure did.
  bool has_failures() const { return failed > 0 || measure_faults > 0; }
  bool is_success() const { return !has_failures() && missing == 0 && passed > 0; }

  const Manifest& manifest;
  std::vector<const ExperimentSummary*> experiments;  // those that have any record

  // Each planned job is counted in one of these.
  u64 passed = 0, failed = 0, allowed_to_fail = 0, unsupported = 0, missing = 0;
  u64 failed_as_unsupported = 0;  // a part of `failed`
  u64 measure_faults = 0;         // one for each measure and square
  bool has_killed_jobs = false;

  std::map<std::string, std::set<std::string>> builds;  // the hashes of each method
  std::set<std::string> changed_files;                  // during the run

 private:
  std::deque<ExperimentSummary> all_experiments_;
  std::unordered_map<std::string, ExperimentSummary*> by_name_;
};

}  // namespace loshu::host

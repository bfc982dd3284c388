// Which stored work a run can go on from.
#pragma once

#include "experiments/manifest.hpp"
#include "experiments/record_file.hpp"

#include <deque>
#include <unordered_map>

namespace loshu::host {

// Whether the manifest's run would do a stored job in just the same way. A job that was killed
// does not stand, nor with `retry` any that has no verdict.
class StillStands {
 public:
  StillStands(const Manifest& manifest, bool retry);
  bool operator()(const Record& record) const;

 private:
  std::unordered_map<std::string, Settings> settings_;   // by experiment
  std::unordered_map<std::string, std::string> hashes_;  // by method
  bool retry_;
};

// The runs that timed jobs had had when they were cut short.
struct UnfinishedRuns {
  // The earliest of a job's runs that is left, if any.
  std::optional<Record> take(const Job& job);

  std::unordered_map<u64, std::deque<Record>> by_job;
};

}  // namespace loshu::host

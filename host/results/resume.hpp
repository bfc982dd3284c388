// What `--resume` can reuse of the work that is stored in a folder. These throw Error.
// Failures are kept too, and a kept job is not tested for properties that were added since.
#pragma once

#include "results/folder.hpp"
#include "scheduler/used_files.hpp"

#include <unordered_map>

namespace loshu::host {

// Says whether a stored job would be run in just the same way by a new run: with the same plugins,
// the same files and, as far as they matter, the same settings.
class ReusePolicy {
 public:
  // `manifest` is the new run's. A job that was killed from outside loshu is never reused. With
  // `retry`, nor is any other that has no verdict, or for which a measure failed.
  ReusePolicy(const Manifest& manifest, bool retry);
  bool can_reuse(const Record& record) const;

 private:
  bool is_unchanged(const UsedFile& file) const;

  std::unordered_map<std::string, Settings> settings_;   // by experiment
  std::unordered_map<std::string, PluginFile> plugins_;  // by name
  fs::path folder_;                                      // the config's
  mutable UsedFiles files_;
  bool retry_;
};

// Leaves in records.jsonl only the planned jobs that can be reused, and moves the other records to
// superseded.jsonl. Returns where the kept ones now are; any other planned job has an empty place.
RecordIndex keep_reusable_records(const ResultsFolder& folder, const Manifest& manifest,
                                  const ReusePolicy& policy, const FrontEnd& front_end);

// Rewrites records.jsonl in the order of the plan. Every job must have a record.
void sort_records(const ResultsFolder& folder, const Manifest& manifest, const FrontEnd& front_end);

}  // namespace loshu::host

// What a run writes to its folder as it goes, and reuses from an earlier run. These throw Error.
#pragma once

#include "results/record_log.hpp"
#include "results/resume.hpp"

#include <deque>

namespace loshu::host {

// A job with repeats has no record until its last run. Until then each run is logged, so that
// --resume can go on from them.
class RaceLog {
 public:
  explicit RaceLog(const fs::path& folder) : path_(folder / race_log_name) {}

  // Reads the runs that an interrupted race logged, and keeps those that `can_reuse`.
  void load(const std::function<bool(const Record&)>& can_reuse, const FrontEnd& front_end);
  // Removes and returns the job's earliest loaded run, if one is left.
  std::optional<Record> take(const Job& job);

  void append(const Record& run);
  // Deletes the file, once its jobs have records.
  void clear();

 private:
  fs::path path_;
  std::optional<RecordLog> log_;
  std::unordered_map<u64, std::deque<Record>> loaded_;  // by Job::key()
};

// The records of one run.
class RunStorage {
 public:
  // Writes the manifest, and empties the folder's records or keeps those that can be reused.
  RunStorage(const ResultsFolder& folder, const Manifest& manifest, IfPresent if_present,
             const FrontEnd& front_end);

  // The job's record from an earlier run, if it was kept. Ask in the order of the plan.
  std::optional<Record> kept_record(const Job& job);
  // Appends a new record. It is written by the next flush.
  void add(const Record& record) { log_.value().append(record); }
  void flush() { log_.value().flush(); }
  // Leaves all the records on the disk, in the order of the plan.
  void finish();

  RaceLog race_log;

 private:
  const ResultsFolder& folder_;
  const Manifest& manifest_;
  const FrontEnd& front_end_;
  std::optional<RecordLog> log_;
  std::optional<RecordFile> kept_;
  RecordIndex kept_index_;
  u64 last_offset_ = 0;  // of the previous job's kept record; the maximum if it had none
  bool is_in_order_ = true;
};

}  // namespace loshu::host

// A results folder. records.jsonl is valid at every moment, but for a last line torn by kill -9.
#pragma once

#include "experiments/resume.hpp"
#include "model/json.hpp"

namespace loshu::host {

// The files that are made from a folder's manifest and records.
inline constexpr const char *csv_name = "summary.csv", *markdown_name = "summary.md",
                            *html_name = "report.html";

// `retry` resumes, and also runs again the jobs that ended with no verdict.
enum class IfPresent { refuse, resume, retry, overwrite };

// Holds the folder's lock.
class ResultsFolder {
 public:
  // Refuses a folder in which it would replace a file that is read-only or, unasked, not its own.
  ResultsFolder(fs::path folder, bool overwrite, const FrontEnd& front_end);

  bool has_results() const;

  // Starts afresh, or with the stored jobs that this run would do in just the same way.
  void begin(const Manifest& manifest, IfPresent if_present, const FrontEnd& front_end);
  // The job's record, if begin() kept one.
  std::optional<Record> kept_record(const Job& job);

  // Each record of the run in turn, those that were kept too. It is written by the next flush.
  void add(const Record& record);
  void flush();

  // A timed job has no record until its last run, so each run is stored until then.
  std::optional<Record> take_run(const Job& job) { return kept_runs_.take(job); }
  void append_run(const Record& run);
  void drop_runs();

  // Leaves the records in the order in which they were added. Throws Error unless they have all
  // reached the disk.
  void finish();

  using WriteRecords = std::function<void(Buffered&)>;
  void store(const Manifest& manifest, const WriteRecords& write_records) const;

 private:
  void keep_what_stands(const Manifest& manifest, bool retry, const FrontEnd& front_end);
  void set_aside(const RecordFile& stored, const std::vector<LinePlace>& superseded,
                 const FrontEnd& front_end) const;
  void replace_records(const WriteRecords& write_records) const;
  void refuse_if_moved() const;

  // Closing it would not be enough, if the program had forked meanwhile.
  struct Lock {
    Lock() = default;
    Lock(Lock&&) = default;
    ~Lock();
    File file;
  };

  fs::path folder_;
  Lock lock_;
  File records_, runs_;
  JsonWriter unwritten_;
  u64 size_ = 0;  // of the records, with the unwritten

  // Only if any records were kept.
  std::optional<RecordFile> kept_;
  PlacesByJob kept_places_;
  std::vector<LinePlace> added_;
  UnfinishedRuns kept_runs_;
};

// In merge.cpp. Stores in `into` what one run would have recorded. Each folder is a shard's, or
// holds shards' folders. Throws Error, naming any shard that is missing, repeated, unfinished or
// foreign. The result is still locked, for its reports.
ResultsFolder merge_shards(const Words& folders, const fs::path& into, bool overwrite,
                           const FrontEnd& front_end);

}  // namespace loshu::host

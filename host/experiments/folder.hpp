// A results folder. records.jsonl is valid at every moment, but for a last line torn by kill -9.
#pragma once

#include "experiments/resume.hpp"

namespace loshu::host {

// The files that are made from a folder's manifest and records.
inline constexpr const char *csv_name = "summary.csv", *markdown_name = "summary.md",
                            *html_name = "report.html";

// From a folder or the file itself. A torn last line is left out, with a warning.
std::vector<Record> read_records(const fs::path& path, const FrontEnd& front_end);

// `retry` resumes, and also runs again the jobs that ended with no verdict.
enum class IfPresent { refuse, resume, retry, overwrite };

// Holds the folder's lock.
class ResultsFolder {
 public:
  // Refuses a folder in which it would replace a file that is read-only or, unasked, not its own.
  ResultsFolder(fs::path folder, bool overwrite, const FrontEnd& front_end);

  bool has_results() const;

  // Starts afresh, or with the stored jobs that this run would do in just the same way.
  Resumed begin(const Manifest& manifest, IfPresent if_present, const FrontEnd& front_end);
  void append(const Record& record);
  // A timed job has no record until its last run, so each run is stored until then.
  void append_run(const Record& run);
  void drop_runs();
  // Throws Error unless all that was appended has reached the disk.
  void finish();

  void store(const Manifest& manifest, const std::vector<Record>& records) const;
  void store_records(const std::vector<Record>& records) const;

 private:
  void refuse_if_moved() const;
  void set_aside(const std::vector<Record>& superseded, const FrontEnd& front_end) const;

  fs::path folder_;
  File lock_, records_, runs_;
};

struct Results {
  Manifest manifest;
  std::vector<Record> records{};
  std::optional<ResultsFolder> folder{};  // that was written, still locked for its reports
};

// In merge.cpp. Stores in `into` what one run would have recorded. Each folder is a shard's, or
// holds shards' folders. Throws Error, naming any shard that is missing, repeated, unfinished or
// foreign.
Results merge_shards(const Words& folders, const fs::path& into, bool overwrite,
                     const FrontEnd& front_end);

}  // namespace loshu::host

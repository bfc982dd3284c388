// A results folder that this process may write in.
#pragma once

#include "results/manifest.hpp"
#include "results/record_file.hpp"

namespace loshu::host {

// The reports, which are made from a folder's manifest and records.
inline constexpr const char *csv_name = "summary.csv", *markdown_name = "summary.md",
                            *html_name = "report.html", *programs_name = "programs.csv";
inline constexpr const char* race_log_name = "unfinished-runs.jsonl";

// What to do with results that a folder already has. `retry` resumes, and also runs again the jobs
// that ended with no verdict.
enum class IfPresent { refuse, resume, retry, overwrite };

// Holds the folder's lock while it lives, to keep a second run out. On a disk that has no locks, it
// warns and goes on. Its members throw Error.
class ResultsFolder {
 public:
  // Makes the folder if need be. Refuses one that another run has locked, that has a read-only
  // result or, unless `overwrite`, that has a user's own file by a result's name.
  ResultsFolder(fs::path path, bool overwrite, const FrontEnd& front_end);
  ResultsFolder(ResultsFolder&&) = default;
  ~ResultsFolder();

  const fs::path& path() const { return path_; }
  bool has_results() const { return fs::exists(path_ / records_name); }

  // Also deletes the reports, which are then out of date.
  void replace_manifest(const Manifest& manifest) const;
  // records.jsonl stays as it was unless `write` returns.
  void replace_records(const std::function<void(BufferedWriter&)>& write) const;

 private:
  fs::path path_;
  File lock_;
};

}  // namespace loshu::host

// A results folder. records.jsonl is valid at every moment, but for a last line torn by kill -9.
#pragma once

#include "experiments/manifest.hpp"

#include <unordered_map>

namespace loshu::host {

// The files that are made from a folder's manifest and records.
inline constexpr const char *csv_name = "summary.csv", *markdown_name = "summary.md",
                            *html_name = "report.html";

// From a folder or the file itself. A torn last line is left out, with a warning.
std::vector<Record> read_records(const fs::path& path, const FrontEnd& front_end);

// By Record::key().
using RecordsByJob = std::unordered_map<std::string, Record>;

enum class IfPresent { refuse, resume, overwrite };

// Holds the folder's lock.
class ResultsFolder {
 public:
  explicit ResultsFolder(fs::path folder);

  bool has_results() const;

  // Starts afresh, or with the stored jobs that this run would do in just the same way.
  RecordsByJob begin(const Manifest& manifest, IfPresent if_present, Workers& workers);
  void append(const Record& record);

  void store(const Manifest& manifest, const std::vector<Record>& records) const;
  void store_records(const std::vector<Record>& records) const;

 private:
  fs::path folder_;
  File lock_, records_;
  off_t records_size_ = 0;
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

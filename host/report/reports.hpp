// The files that sum up a run: summary.csv, summary.md, report.html and any programs.csv.
#pragma once

#include "results/folder.hpp"
#include "results/summary_csv.hpp"
#include "summary/summary.hpp"

namespace loshu::host {

// Takes a run's records one at a time, and then writes the reports.
class Reports {
 public:
  // With no folder, only the summary is made. The manifest must outlive this.
  Reports(const Manifest& manifest, std::optional<fs::path> folder);

  void add(const Record& job);
  // Adds all the records that are stored in the folder.
  void add_stored(const FrontEnd& front_end);
  // Writes the files, if there is a folder.
  const Summary& finish();

 private:
  std::optional<fs::path> folder_;
  Summary summary_;
  std::optional<SummaryCsv> csv_;
};

}  // namespace loshu::host

// The ways to show a summary. Each is in a file of its own.
#pragma once

#include "experiments/folder.hpp"
#include "report/csv.hpp"
#include "report/summary.hpp"
#include "support/screen.hpp"

namespace loshu::host {

// Takes a run's records in turn, as they are made or read back.
class Reports {
 public:
  // With no folder, only the summary is made. The manifest must outlive this.
  Reports(const Manifest& manifest, std::optional<fs::path> folder);

  void add(const Record& job);
  // Those that are stored in the folder.
  void add_stored(const FrontEnd& front_end);
  // Writes summary.csv, summary.md and report.html.
  const Summary& finish();

 private:
  std::optional<fs::path> folder_;
  Summary summary_;
  std::optional<SummaryCsv> csv_;
};

// console.cpp. `folder` is where the results are stored, if they are.
void print_summary(const Screen& out, const Summary& summary,
                   const std::optional<fs::path>& folder);

// markdown.cpp and html.cpp
std::string summary_markdown(const Summary& summary);
std::string report_html(const Summary& summary);

}  // namespace loshu::host

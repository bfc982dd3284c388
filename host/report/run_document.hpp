// Puts a run's summary into words. The terminal, summary.md and report.html all show this document,
// and differ only in whether it has the details. So a report starts as the terminal's answer does.
#pragma once

#include "document/document.hpp"
#include "summary/summary.hpp"

namespace loshu::host {

struct ReportOptions {
  std::optional<fs::path> folder{};  // the results, as the reader's shell would find them
  bool details = false;
};

// The document refers to the summary's pictures, so the summary must outlive it.
Document run_document(const Summary& summary, const ReportOptions& options);

// A row for each program of the run, for programs.csv.
Table program_table(const Summary& run);

}  // namespace loshu::host

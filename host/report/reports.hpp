// The ways to show a summary. Each is in a file of its own.
#pragma once

#include "report/summary.hpp"
#include "support/replacement.hpp"
#include "support/screen.hpp"

namespace loshu::host {

// console.cpp
void print_summary(const Screen& out, const Summary& summary);
// The rows of a small square, aligned. Empty if the job has no picture of every cell.
Words square_lines(const Record& job);

// csv.cpp, markdown.cpp and html.cpp
std::string summary_csv(const Summary& summary);
std::string summary_markdown(const Summary& summary);
std::string report_html(const Summary& summary);

inline void write_reports(const fs::path& folder, const Summary& summary) {
  replace_file(folder / csv_name, summary_csv(summary));
  replace_file(folder / markdown_name, summary_markdown(summary));
  replace_file(folder / html_name, report_html(summary));
}

// drawings.cpp, all SVG. The chart has time against order on log axes, and series i has the classes
// that series_class(i) gives. The sheet has all the pictures of a run, as a file of its own.
std::string time_chart(const std::vector<const MethodSummary*>& methods, bool by_building);
std::string series_class(std::size_t index);
std::string job_picture(const Record& job);
std::string outlines_of_marks(const Diagram& diagram);  // to go over a job's picture
std::string picture_sheet(const Summary& summary);

}  // namespace loshu::host

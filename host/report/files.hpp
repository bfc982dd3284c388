// The files that are made from a run's manifest and records.
#pragma once

#include "report/summary.hpp"

namespace loshu::host {

std::string summary_csv(const Summary& summary);
std::string summary_markdown(const Summary& summary);
std::string report_html(const Summary& summary);

inline void write_reports(const fs::path& folder, const Summary& summary) {
  replace_file(folder / csv_name, summary_csv(summary));
  replace_file(folder / markdown_name, summary_markdown(summary));
  replace_file(folder / html_name, report_html(summary));
}

}  // namespace loshu::host

#include "cli/command.hpp"
#include "report/files.hpp"

namespace loshu::host {
namespace {

int report(const Arguments& arguments) {
  const fs::path folder = arguments.words()[0];
  const Results results{Manifest::read(folder), read_records(folder, front_end())};
  const Summary summary(results);
  write_reports(folder, summary);
  out.print(summary.headline() + ".");
  say("the report is " + (folder / html_name).string());
  return summary.failures.empty() ? exit_ok : exit_failed;
}

}  // namespace

Command report_command() {
  return {"report", "DIR", "Rebuild a results folder's summaries and report.html",        1,
          1,        {},    {{"results/sweep", "also works on a run that is unfinished"}}, report};
}

}  // namespace loshu::host

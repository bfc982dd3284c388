// `report` and `merge`, which write the reports of results that are already stored.
#include "cli/output.hpp"
#include "report/reports.hpp"
#include "results/merge.hpp"

namespace loshu::host {
namespace {

int rebuild_reports(const fs::path& folder, const Arguments& arguments) {
  const Manifest manifest = Manifest::read(folder);
  Reports reports(manifest, folder);
  reports.add_stored(front_end());
  const Summary& summary = reports.finish();
  print_summary(summary, folder, arguments);
  say_where_report_is(folder);
  return summary.has_failures() ? exit_failed : exit_ok;
}

int report(const Arguments& arguments) { return rebuild_reports(arguments.words()[0], arguments); }

int merge(const Arguments& arguments) {
  const auto folder = arguments.value("output");
  if (!folder) throw Error("merge needs a folder for the result; give -o DIR");
  if (holds_counts(arguments.words())) {
    print_count(merge_counts(arguments.words(), *folder, arguments.has("overwrite")),
                arguments.has("json"));
    return exit_ok;
  }
  if (arguments.has("json"))
    throw Error("--json is for counts; for a run's records, use query --json");
  const auto locked =
      merge_shards(arguments.words(), *folder, arguments.has("overwrite"), front_end());
  return rebuild_reports(*folder, arguments);
}

}  // namespace

Command report_command() {
  return {"report",
          "DIR",
          "Show a results folder's summary, and rebuild its report.html",
          {1, 1},
          {details_flag()},
          {{"results/sweep", "also works on a run that is unfinished"}},
          report};
}

Command merge_command() {
  return {"merge",
          "DIR... -o DIR",
          "Join the shards of a run, or of a count, into one results folder",
          {1, any_number},
          {{"output,o", "DIR", "the folder to write; required"},
           {"overwrite", "", "replace any results in that folder"},
           details_flag(),
           {"json", "", "for the shards of a count, print the total as JSON"}},
          {{"results/sweep -o results/sweep", "join the shard folders inside results/sweep"},
           {"a/shard-1-of-2 b/shard-2-of-2 -o whole", "or name each"}},
          merge};
}

}  // namespace loshu::host

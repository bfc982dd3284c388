#include "experiments/merge.hpp"
#include "cli/command.hpp"
#include "report/console.hpp"
#include "report/files.hpp"

namespace loshu::host {
namespace {

int merge(const Arguments& arguments) {
  const auto folder = arguments.value("output");
  if (!folder) throw Error("merge needs a folder for the result; give -o DIR");
  const Results merged =
      merge_shards(arguments.words(), *folder, arguments.has("overwrite"), front_end());
  const Summary summary(merged);
  write_reports(*folder, summary);
  print_summary(out, summary);
  say("the report is " + (fs::path(*folder) / html_name).string());
  return summary.failures.empty() ? exit_ok : exit_failed;
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "DIR... -o DIR",
      "Join the shards of a run into one results folder",
      1,
      any_number,
      {{"output,o", "DIR", "the folder to write"}, {"overwrite", "", "replace the results there"}},
      {{"results/sweep -o results/sweep", "join the shard folders inside results/sweep"},
       {"a/shard-1-of-2 b/shard-2-of-2 -o whole", "or name each"}},
      merge};
}

}  // namespace loshu::host

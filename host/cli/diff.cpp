#include "experiments/diff.hpp"
#include "cli/command.hpp"

namespace loshu::host {
namespace {

void print_changes(std::vector<Change> changes, std::size_t regressions, std::size_t jobs) {
  constexpr std::size_t most = 50;
  out.print(regressions == 0
                ? fmt::format("No verdict, digest or property changed in {}.", counted(jobs, "job"))
                : fmt::format("{} to the results of {}.", counted(regressions, "change"),
                              counted(jobs, "job")),
            regressions == 0 ? Tone::good : Tone::bad);
  std::ranges::stable_sort(changes, std::greater{}, &Change::is_regression);
  for (const Change& change : first_few(changes, most)) {
    out.print_wrapped(fmt::format("  {}: {} at order {}: {}", change.job.experiment,
                                  change.job.name, change.job.order, change.message),
                      4, change.is_regression() ? Tone::plain : Tone::faint);
  }
  if (changes.size() > most)
    out.print(fmt::format("  and {} more; --json gives them all", changes.size() - most));
}

int diff(const Arguments& arguments) {
  const auto before = read_records(arguments.words()[0], front_end());
  const auto after = read_records(arguments.words()[1], front_end());
  if (before.empty())
    throw Error(fmt::format("there is nothing to check: {} has no records", arguments.words()[0]));
  const auto changes = changes_between(before, after);
  const auto regressions =
      static_cast<std::size_t>(std::ranges::count_if(changes, &Change::is_regression));
  if (arguments.has("json")) {
    std::ranges::for_each(changes, print_json<Change>);
  } else {
    print_changes(changes, regressions, before.size());
  }
  return regressions == 0 ? exit_ok : exit_failed;
}

}  // namespace

Command diff_command() {
  return {
      "diff",
      "OLD NEW",
      "List what changed between two results folders",
      {2, 2},
      {json_flag()},
      {{"results/before results/after", "exit status 1 if a job is missing or its result changed"}},
      diff};
}

}  // namespace loshu::host

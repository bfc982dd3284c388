#include "results/diff.hpp"
#include "cli/command.hpp"

namespace loshu::host {
namespace {

constexpr std::size_t max_changes_shown = 50;

// The first few of some changes.
struct Changes {
  void add(Change change) {
    if (count++ < max_changes_shown) first.push_back(std::move(change));
  }
  u64 count = 0;
  std::vector<Change> first;
};

void print_changes(const Changes& regressions, const Changes& others, u64 jobs) {
  out.print(
      regressions.count == 0
          ? fmt::format("No verdict, digest or property changed in {}.", pluralize(jobs, "job"))
          : fmt::format("{} to the results of {}.", pluralize(regressions.count, "change"),
                        pluralize(jobs, "job")),
      regressions.count == 0 ? TextStyle::good : TextStyle::bad);
  std::vector<Change> changes = regressions.first;
  changes.insert(changes.end(), others.first.begin(), others.first.end());
  for (const Change& change : take_first(changes, max_changes_shown)) {
    out.print_wrapped(fmt::format("  {}: {} at order {}: {}", change.job.experiment,
                                  change.job.name, change.job.order, change.message),
                      4, change.is_regression() ? TextStyle::plain : TextStyle::faint);
  }
  if (const u64 count = regressions.count + others.count; count > max_changes_shown)
    out.print(fmt::format("  and {} more; --json gives them all", count - max_changes_shown));
}

int diff(const Arguments& arguments) {
  const bool as_json = arguments.has("json");
  Changes regressions, others;
  const u64 jobs =
      find_changes(arguments.words()[0], arguments.words()[1], front_end(), [&](Change change) {
        if (as_json) print_json(change);
        (change.is_regression() ? regressions : others).add(std::move(change));
      });
  if (!as_json) print_changes(regressions, others, jobs);
  return regressions.count == 0 ? exit_ok : exit_failed;
}

}  // namespace

Command diff_command() {
  return {
      "diff",
      "OLD-DIR NEW-DIR",
      "List what changed between two results folders",
      {2, 2},
      {json_flag()},
      {{"results/before results/after", "exit status 1 if a job is missing or its result changed"}},
      diff,
      false};
}

}  // namespace loshu::host

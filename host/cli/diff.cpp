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
  Document document;
  document.headline =
      regressions.count == 0
          ? Text(fmt::format("No verdict, digest, property or measure changed in {}.",
                             pluralize(jobs, "job")),
                 Tone::good)
          : Text(fmt::format("{} to the results of {}.", pluralize(regressions.count, "change"),
                             pluralize(jobs, "job")),
                 Tone::bad);
  const std::vector<Change> changes = regressions.first + others.first;
  for (const Change& change : take_first(changes, max_changes_shown))
    document.blocks.add(Paragraph{
        {fmt::format("{}: {}: {}", change.job.experiment, change.job.title(), change.message),
         change.is_regression() ? Tone::plain : Tone::faint}});
  document.blocks.add(Omission{regressions.count + others.count - document.blocks.size(),
                               "more change", "--json gives them all."});
  print(document);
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

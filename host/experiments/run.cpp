#include "experiments/run.hpp"

#include "squares/coverage.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

void refuse_if_idle(const Sweep& sweep, const Experiment& experiment, Workers& workers) {
  const std::vector<u64>& orders = experiment.orders;
  std::optional<Job> example;
  bool idle = true;
  for (auto order = orders.begin(); idle && order != orders.end(); ++order) {
    sweep.for_each([&](Choice choice) {
      const Job job{std::move(choice), *order, experiment.settings, experiment.folder};
      idle = idle && ask_claims(workers, job).declined();
      if (!example && job.order != 2) example = job;
    });
  }
  if (!idle || !example) return;
  const std::string none =
      fmt::format("{} covers none of the {}. ", example->choice.spec, some_orders(orders));
  fail_at(sweep.where, (orders.size() > 1 ? none : "") +
                           explain_refusal(workers, *example, ask_claims(workers, *example)));
}

}  // namespace

void refuse_idle_methods(const Plan& plan, Workers& workers) {
  for (const Experiment& experiment : plan.experiments)
    for (const Sweep& sweep : experiment.sweeps)
      if (sweep.by_name) refuse_if_idle(sweep, experiment, workers);
}

Results run_plan(Plan plan, Workers& workers, const RunOptions& options) {
  refuse_idle_methods(plan, workers);
  plan.plugin_dirs = workers.options().plugin_dirs;
  Results results{{std::move(plan), options.shard}};
  auto& [manifest, records, folder] = results;

  RecordsByJob finished;
  if (options.folder) {
    manifest.describe_this_run(workers);
    finished = folder.emplace(*options.folder).begin(manifest, options.if_present, workers);
  }
  const bool resumes = !finished.empty();
  run_jobs(manifest, workers, std::move(finished), [&](Record record) {
    if (results.folder && record.stored_line.empty()) results.folder->append(record);
    options.on_record(record);
    results.records.push_back(std::move(record));
  });
  if (resumes) folder->store_records(records);  // in the plan's order
  return results;
}

}  // namespace loshu::host

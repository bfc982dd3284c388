#include "experiments/run.hpp"

#include "squares/coverage.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

void refuse_if_idle(std::span<const Sweep> entry, const Experiment& experiment, Workers& workers) {
  const std::vector<u64>& orders = experiment.orders;
  std::optional<Job> example;
  bool idle = true;
  for (auto order = orders.begin(); idle && order != orders.end(); ++order) {
    for (const Sweep& sweep : entry)
      sweep.for_each([&](Choice choice) {
        const Job job{std::move(choice), *order, experiment.settings, experiment.folder};
        idle = idle && ask_claims(workers, job).declined();
        if (!example && job.order != 2) example = job;
      });
  }
  if (!idle || !example) return;
  const std::string none =
      fmt::format("{} covers none of the {}. ", example->choice.spec, some_orders(orders));
  fail_at(entry[0].where, (orders.size() > 1 ? none : "") +
                              explain_refusal(workers, *example, ask_claims(workers, *example)));
}

}  // namespace

void refuse_idle_methods(const Plan& plan, Workers& workers) {
  // One entry of a config can name a method twice, as in "lux,lux:base=swap". Either will do.
  const auto apart = [](const Sweep& a, const Sweep& b) {
    return a.where.empty() || a.where != b.where || a.only.method != b.only.method;
  };
  for (const Experiment& experiment : plan.experiments) {
    const auto& sweeps = experiment.sweeps;
    for (auto first = sweeps.begin(), last = first; first != sweeps.end(); first = last) {
      while (++last != sweeps.end() && !apart(*first, *last)) continue;
      if (first->by_name) refuse_if_idle({first, last}, experiment, workers);
    }
  }
}

Results run_plan(Plan plan, Workers& workers, const RunOptions& options) {
  refuse_idle_methods(plan, workers);
  plan.plugin_dirs = workers.options().plugin_dirs;
  Results results{{std::move(plan), options.shard}};
  auto& [manifest, records, folder] = results;

  Resumed resumed;
  if (options.folder) {
    manifest.describe_this_run(workers);
    folder.emplace(*options.folder, options.if_present == IfPresent::overwrite,
                   workers.front_end());
    resumed = folder->begin(manifest, options.if_present, workers.front_end());
  }
  const bool resumes = !resumed.finished.empty();
  run_jobs(manifest, workers, std::move(resumed), folder ? &*folder : nullptr, [&](Record record) {
    options.on_record(record);
    results.records.push_back(std::move(record));
  });
  if (folder) folder->finish();
  if (folder && resumes) folder->store_records(records);  // in the plan's order
  return results;
}

}  // namespace loshu::host

#include "experiments/run.hpp"

#include "experiments/runner.hpp"
#include "squares/coverage.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Those of a sweep's variants that have gathered are asked about together, in ever larger lots.
bool covers_any(const Sweep& sweep, const Experiment& experiment, Workers& workers) {
  struct Found {};
  FindSupport question{
      {.settings = limits_for_asking(experiment.settings), .folder = experiment.folder}};
  const auto ask = [&] {
    question.job.choice = question.variants.at(0);
    if (!workers.ask(question).declined()) throw Found();
    question.variants.clear();
  };
  const std::span orders(experiment.orders);
  const std::size_t alike = sweep.uses_order ? 1 : orders.size();
  try {
    for (std::size_t k = 0, lot = 1; k < orders.size(); k += alike) {
      question.orders.assign(&orders[k], &orders[k] + alike);
      sweep.for_each(orders[k], [&](const Choice& variant) {
        question.variants.push_back(variant);
        if (question.variants.size() < lot) return;
        lot = std::min<std::size_t>(2 * lot, 1024);
        ask();
      });
      if (!question.variants.empty()) ask();
    }
  } catch (const Found&) {
    return true;
  }
  return false;
}

void refuse_if_idle(std::span<const Sweep> entry, const Experiment& experiment, Workers& workers) {
  for (const Sweep& sweep : entry)
    if (covers_any(sweep, experiment, workers)) return;
  const std::vector<u64>& orders = experiment.orders;
  const u64 order = orders[orders[0] == 2 ? 1 : 0];
  const Job example{entry[0].first(order), order, experiment.settings, experiment.folder};
  std::string none;
  if (entry[0].size(order) > 1) {
    none = fmt::format("no variant of {} covers {}{}. ", example.choice.method,
                       orders.size() > 1 ? "any of the " : "", some_orders(orders));
  } else if (orders.size() > 1) {
    none = fmt::format("{} covers none of the {}. ", example.choice.spec, some_orders(orders));
  }
  fail_at(entry[0].where, none + explain_refusal(workers, example, ask_claims(workers, example)));
}

}  // namespace

void refuse_idle_methods(const Plan& plan, Workers& workers) {
  // One entry of a config can name a method twice, as in "lux,lux:base=swap". Either will do.
  const auto apart = [](const Sweep& a, const Sweep& b) {
    return a.where.empty() || a.where != b.where || a.method_name() != b.method_name();
  };
  for (const Experiment& experiment : plan.experiments) {
    const auto& sweeps = experiment.sweeps;
    for (auto first = sweeps.begin(), last = first; first != sweeps.end(); first = last) {
      while (++last != sweeps.end() && !apart(*first, *last)) continue;
      if (first->by_name) refuse_if_idle({first, last}, experiment, workers);
    }
  }
}

std::optional<ResultsFolder> run_plan(Manifest& manifest, Workers& workers,
                                      const RunOptions& options) {
  refuse_idle_methods(manifest.plan, workers);
  manifest.plan.plugin_dirs = workers.options().plugin_dirs;
  if (!options.folder) {
    Runner{workers, nullptr, options.on_record}.run(manifest.groups());
    return std::nullopt;
  }
  manifest.origin = Origin::here_and_now(workers);
  ResultsFolder folder(*options.folder, options.if_present == IfPresent::overwrite,
                       workers.front_end());
  folder.begin(manifest, options.if_present, workers.front_end());
  try {
    Runner{workers, &folder, options.on_record}.run(manifest.groups());
  } catch (...) {
    folder.flush();
    throw;
  }
  folder.finish();
  return folder;
}

}  // namespace loshu::host

#include "runner/run.hpp"

#include "runner/runner.hpp"
#include "squares/coverage.hpp"
#include "support/errors.hpp"
#include "support/grouping.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

namespace loshu::host {
namespace {

// There may be a million jobs to ask about, so many go in each request.
bool covers_any(const Sweep& sweep, const Experiment& experiment, Plugins& plugins) {
  constexpr std::size_t candidates_per_request = 256;
  FindSupport request{
      {.settings = limits_for_asking(experiment.settings), .folder = experiment.folder}};
  const auto ask = [&] {
    request.job.variant = request.candidates.at(0).variant;
    const bool is_covered = !plugins.ask(request).is_unsupported();
    request.candidates.clear();
    return is_covered;
  };
  for (const Shape shape : experiment.shapes) {
    const auto add_and_ask = [&](const Variant& variant) {
      request.candidates.push_back({variant, shape});
      if (request.candidates.size() < candidates_per_request) return false;
      return ask();
    };
    if (sweep.any_of(shape.side(), add_and_ask)) return true;
  }
  return !request.candidates.empty() && ask();
}

void check_entry(std::span<const Sweep> entry, const Experiment& experiment, Plugins& plugins) {
  for (const Sweep& sweep : entry)
    if (covers_any(sweep, experiment, plugins)) return;
  const Shapes& shapes = experiment.shapes;
  const Shape shape =
      *std::ranges::find_if(shapes, [](Shape one) { return !why_none_exists(one, {}); });
  const Job example{entry[0].first(shape.side()), shape, experiment.settings, experiment.folder};
  std::string none;
  if (entry[0].size(shape.side()) > 1) {
    none = fmt::format("no variant of {} covers {}{}. ", example.variant.method,
                       shapes.size() > 1 ? "any of the " : "", some_shapes(shapes));
  } else if (shapes.size() > 1) {
    none = fmt::format("{} covers none of the {}. ", example.variant.spec, some_shapes(shapes));
  }
  fail_at(entry[0].where, none + explain_refusal(plugins, example, ask_claims(plugins, example)));
}

Provenance current_provenance(Plugins& plugins) {
  Provenance provenance{std::string(loshu_version),
                        fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr))),
                        {Machine::this_one()}};
  for (const PluginInfo* plugin : plugins.catalogue().plugins())
    provenance.plugins.push_back({plugin->name, plugins.hash_of(*plugin), plugin->path});
  return provenance;
}

}  // namespace

void check_coverage(const Plan& plan, Plugins& plugins) {
  // One entry of a config can name a method twice, as in "lux,lux:base=swap". Either will do. The
  // methods named by flags have no `where`, and together make one entry.
  const auto entry_of = [](const Sweep& sweep) {
    return std::pair(sweep.where, sweep.where.empty() ? "" : sweep.method_name());
  };
  for (const Experiment& experiment : plan.experiments)
    for (const auto entry : group_adjacent(std::span(experiment.sweeps), entry_of))
      if (entry[0].by_name) check_entry(entry, experiment, plugins);
}

std::optional<ResultsFolder> run_plan(Manifest& manifest, Plugins& plugins,
                                      const RunOptions& options) {
  check_coverage(manifest.plan, plugins);
  manifest.plan.plugin_dirs = plugins.options().plugin_dirs;
  if (!options.folder) {
    Runner(plugins, nullptr, options).run(manifest.groups());
    return std::nullopt;
  }
  manifest.provenance = current_provenance(plugins);
  ResultsFolder folder(*options.folder, options.if_present == IfPresent::overwrite,
                       plugins.front_end());
  RunStorage storage(folder, manifest, options.if_present, plugins.front_end());
  try {
    Runner(plugins, &storage, options).run(manifest.groups());
  } catch (const PluginChanged& changed) {
    storage.flush();
    // Its message ends in "run it again". Only a stored run can be resumed.
    constexpr auto how = " with --resume, which keeps the jobs that did not use that file";
    throw Error(std::string(changed.what()) + how);
  } catch (...) {
    storage.flush();
    throw;
  }
  storage.finish();
  return folder;
}

}  // namespace loshu::host

#include "commands/running.hpp"

#include "config/config.hpp"
#include "report/reports.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// A shard that is resumed keeps the jobs that it was given.
bool splits_orders_in(const fs::path& folder) try {
  return Manifest::read(folder).splits_orders;
} catch (const Error&) {
  return Manifest().splits_orders;
}

PlannedRun make_planned_run(std::unique_ptr<Plugins> plugins, Plan plan, const Options& given,
                            std::optional<fs::path> folder) {
  RunOptions run_options = read_run_options(given, std::move(folder));
  Manifest manifest{std::move(plan), read_shard(given, plugins->front_end())};
  if (manifest.shard && run_options.folder) *run_options.folder /= folder_name(*manifest.shard);
  if (manifest.shard && run_options.folder && (given.has("resume") || given.has("retry")))
    manifest.splits_orders = splits_orders_in(*run_options.folder);
  for (Experiment& experiment : manifest.plan.experiments)
    experiment.settings = given.settings(experiment.settings);
  given.check_measures(plugins->catalogue());
  return {std::move(plugins), std::move(manifest), std::move(run_options)};
}

PlannedRun make_planned_run(const FrontEnd& front_end, const Config& config, const Options& given,
                            std::optional<fs::path> folder) {
  PluginOptions options = given.plugin_options(config.plugin_dirs());
  options.with_bundled_measures |= config.has_measures();
  auto plugins = std::make_unique<Plugins>(front_end, options);
  Plan plan = config.plan(plugins->catalogue(), given.dimension_list());
  return make_planned_run(std::move(plugins), std::move(plan), given, std::move(folder));
}

}  // namespace

RunOptions read_run_options(const Options& given, std::optional<fs::path> folder) {
  for (const std::string flag : {"resume", "retry", "overwrite", "shard"})
    if (given.has(flag) && !folder && !given.has("dry-run"))
      throw Error(fmt::format("--{} needs a results folder; give -o DIR", flag));
  for (const std::string flag : {"resume", "retry"})
    if (given.has(flag) && given.has("overwrite"))
      throw Error(fmt::format("give --{} or --overwrite, not both", flag));
  if (folder == "-") throw Error("-o names a folder here; to print the results, give --json");
  RunOptions options{std::move(folder)};
  if (given.has("resume")) options.if_present = IfPresent::resume;
  if (given.has("retry")) options.if_present = IfPresent::retry;
  if (given.has("overwrite")) options.if_present = IfPresent::overwrite;
  return options;
}

std::optional<Shard> read_shard(const Options& given, const FrontEnd& front_end) {
  const auto shard = given.parsed("shard", std::optional<Shard>(), parse_shard);
  if (shard && shard->count == 1 && same_name(given.value("shard").value_or(""), "auto"))
    front_end.say(
        "this is the only process, so it runs every job; srun or mpirun would start several");
  return shard;
}

PlannedRun PlannedRun::of_comparison(const FrontEnd& front_end, std::string_view shapes,
                                     const Options& options) {
  auto plugins = std::make_unique<Plugins>(front_end, options.plugin_options());
  options.warn_if_seed_given(front_end);
  Plan plan = plan_comparison(plugins->catalogue(), shapes, options.dimension_list(),
                              options.all("method"));
  return make_planned_run(std::move(plugins), std::move(plan), options, options.value("output"));
}

PlannedRun PlannedRun::of_config(const FrontEnd& front_end, const fs::path& path,
                                 const Options& options) {
  return make_planned_run(front_end, Config(read_file(path, largest_config + 1), path), options,
                          options.value("output").value_or(fs::path("results") / path.stem()));
}

PlannedRun PlannedRun::of_config_text(const FrontEnd& front_end, const std::string& text,
                                      const Options& options) {
  return make_planned_run(front_end, Config(text, "config"), options, options.value("output"));
}

void PlannedRun::execute(const OnRecord& on_record,
                         const std::function<void(const Summary&)>& conclude) {
  Reports reports(manifest, run_options.folder);
  RunOptions options = run_options;
  options.on_record = [&](const Record& record) {
    reports.add(record);
    on_record(record);
  };
  const auto locked = run_plan(manifest, *plugins, options);
  const Summary& summary = reports.finish();
  if (summary.unsupported == manifest.plan.job_count && !manifest.shard)
    throw Error("there was nothing to check: no method covers any of these orders");
  conclude(summary);
}

}  // namespace loshu::host

#include "results/manifest.hpp"

#include "json/reader.hpp"
#include "json/writer.hpp"
#include "support/atomic_file.hpp"

#include <fmt/format.h>

#include <fstream>

namespace loshu::host {

void fields(Machine& machine, auto& field) {
  field("cpu", machine.cpu);
  field("threads", machine.threads);
  field("simd", machine.simd);
}

// The structs below are a plan as manifest.json stores it. A sweep is kept as it was written, and
// the `catalogue` describes the methods' parameters, so its jobs can be listed with no plugin.
struct StoredAxis {
  std::string key;
  std::vector<Strings> values{};
  bool is_nested = false;
};

void fields(StoredAxis& axis, auto& field) {
  field("parameter", axis.key);
  field("values", axis.values);
  field("nested", axis.is_nested);
}

struct StoredSweep {
  std::optional<std::string> label;
  std::string method;
  std::optional<Params> params{};  // of a single variant
  std::string spec{};
  std::vector<StoredAxis> axes{};
  std::optional<u64> variants{};
  std::optional<std::string> file{};
  // Where an experiment has several kinds of shape, "all" runs a method only at those that it
  // builds. This is the sum of the constants, such as LOSHU_CUBES, for the others.
  std::optional<ShapeKinds> skipped{};
};

void fields(StoredSweep& sweep, auto& field) {
  field("label", sweep.label);
  field("method", sweep.method);
  field("params", sweep.params, omitted_if_null);
  field("spec", sweep.spec);
  field("sweep", sweep.axes, null_if_empty | omitted_if_null);
  field("variants", sweep.variants, omitted_if_null);
  field("file", sweep.file, omitted_if_null);
  field("skipped_kinds", sweep.skipped, omitted_if_null);
}

struct StoredExperiment {
  std::string name, orders;
  Settings settings;
  Strings allow;
  std::vector<StoredSweep> methods{};
};

void fields(StoredExperiment& experiment, auto& field) {
  field("name", experiment.name);
  field("orders", experiment.orders);
  field("settings", experiment.settings);
  field("allow", experiment.allow);
  field("methods", experiment.methods);
}

struct StoredMethod : MethodInfo {};

void fields(StoredMethod& method, auto& field) {
  field("method", method.name);
  field("parameters", method.parameters);
}

struct StoredPlan {
  std::string name, folder;
  Strings plugin_dirs;
  std::vector<StoredExperiment> experiments{};
  std::vector<StoredMethod> catalogue{};  // only if there is a sweep
};

void fields(StoredPlan& plan, auto& field) {
  field("name", plan.name);
  field("folder", plan.folder);
  field("plugin_dirs", plan.plugin_dirs);
  field("experiments", plan.experiments);
  field("catalogue", plan.catalogue, null_if_empty | omitted_if_null);
}

struct StoredManifest : Provenance {
  StoredPlan plan;
  std::optional<std::string> shard;
  std::optional<bool> splits_orders{};  // absent means false
};

void fields(StoredManifest& manifest, auto& field) {
  field.derived("schema", other_schema);
  field("loshu_version", manifest.version);
  field("started", manifest.started);
  field("machines", manifest.machines);
  field("config", manifest.plan);
  field("plugins", manifest.plugins);
  field("shard", manifest.shard);
  field("splits_orders", manifest.splits_orders);
}

namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
    if (line.starts_with("model name")) return split(line, ':').back();
  return "unknown";
}

StoredSweep stored(const Sweep& sweep) {
  StoredSweep result{.label = sweep.label, .method = sweep.method_name(), .file = sweep.file};
  if (sweep.axes.empty()) {
    result.params = sweep.only.params;
    result.spec = sweep.only.spec;
    if (sweep.skipped != 0) result.skipped = sweep.skipped;
    return result;
  }
  result.spec = sweep.method.written();
  result.variants = sweep.counted_size;
  for (const Axis& axis : sweep.axes) {
    auto& values = result.axes.emplace_back(StoredAxis{axis.key, {}, axis.is_nested}).values;
    for (const auto& items : axis.values)
      std::ranges::transform(items, std::back_inserter(values.emplace_back()), &Assignment::value);
  }
  return result;
}

Sweep restored(StoredSweep sweep, const Catalogue& catalogue) {
  if (sweep.axes.empty() && !sweep.params) throw Error("its 'params' is missing");
  if (sweep.axes.empty())
    return {.label = sweep.label,
            .only = {sweep.method, *sweep.params, sweep.spec},
            .skipped = sweep.skipped.value_or(0),
            .file = sweep.file};
  std::vector<Axis> axes;
  for (const auto& [key, values, is_nested] : sweep.axes) {
    if (values.empty() || std::ranges::any_of(values, &Strings::empty))
      throw Error(fmt::format("its sweep of {} has no value", key));
    Axis& axis = axes.emplace_back(Axis{key, "", {}, is_nested});
    for (const Strings& items : values) {
      axis.values.emplace_back();
      for (const std::string& item : items) axis.values.back().push_back({key, item});
    }
  }
  Sweep result = Sweep::of(catalogue, MethodSpec(sweep.spec), std::move(axes));
  result.label = std::move(sweep.label);
  result.counted_size = sweep.variants;
  result.file = std::move(sweep.file);
  return result;
}

StoredPlan stored(const Plan& plan) {
  StoredPlan result{plan.name, plan.folder, plan.plugin_dirs};
  for (const Experiment& experiment : plan.experiments) {
    result.experiments.push_back({experiment.name, format_shapes(experiment.shapes),
                                  experiment.settings,
                                  experiment.allow_fail ? Strings{"fail"} : Strings{}});
    for (const Sweep& sweep : experiment.sweeps) {
      result.experiments.back().methods.push_back(stored(sweep));
      if (sweep.axes.empty() || !result.catalogue.empty()) continue;
      for (const MethodInfo& method : sweep.catalogue->methods())
        result.catalogue.push_back({method});
    }
  }
  return result;
}

Plan restored(StoredPlan plan) {
  Plan result{plan.name, plan.folder, plan.plugin_dirs};
  result.own_catalogue = std::make_shared<Catalogue>(
      std::vector<MethodInfo>(plan.catalogue.begin(), plan.catalogue.end()));
  for (StoredExperiment& one : plan.experiments) {
    Experiment experiment{
        one.name,   expand_shapes(parse_shapes(one.orders)), {}, one.settings, !one.allow.empty(),
        plan.folder};
    for (StoredSweep& sweep : one.methods)
      experiment.sweeps.push_back(restored(std::move(sweep), *result.own_catalogue));
    result.add(std::move(experiment));
  }
  return result;
}

}  // namespace

Machine Machine::this_one() { return {cpu_name(), simd_target(), available_threads()}; }

Manifest Manifest::read(const fs::path& folder) {
  const fs::path path = folder / manifest_name;
  if (!fs::exists(path)) {
    const std::string name = shell_word(folder.string());
    if (fs::exists(folder / count_name))
      throw Error(
          fmt::format("{} holds a count, and no jobs; it is in {}", folder.string(), count_name));
    throw Error(
        shard_folders_in(folder).empty()
            ? fmt::format("{} is not a results folder: it has no {}", folder.string(),
                          manifest_name)
            : fmt::format("{0} holds shards; join them first, with: loshu merge {0} -o {0}", name));
  }
  return read_json_file(path, [](JsonReader& field) -> Manifest {
    StoredManifest found;
    fields(found, field);
    return {restored(std::move(found.plan)),
            found.shard ? std::optional(parse_shard(*found.shard)) : std::nullopt, found,
            found.splits_orders.value_or(false)};
  });
}

void Manifest::write(const fs::path& folder) const {
  StoredManifest manifest{provenance, stored(plan), {}, splits_orders};
  if (shard) manifest.shard = format_shard(*shard);
  replace_file(folder / manifest_name, indented(json_of(manifest)) + "\n");
}

std::string Manifest::run_key() const {
  std::vector<StoredExperiment> experiments = stored(plan).experiments;
  const Settings defaults;
  for (StoredExperiment& experiment : experiments) {
    experiment.settings.threads = defaults.threads;
    experiment.settings.memory = defaults.memory;
    experiment.settings.timeout = defaults.timeout;
  }
  return fmt::format("{} {} {} {}", provenance.version, shard.value_or(Shard{}).count,
                     splits_orders, json_of(experiments));
}

u64 Manifest::job_count() const {
  u64 count = 0;
  for (const ShapeGroup& group : groups()) count += group.jobs;
  return count;
}

void Manifest::for_each_job(const std::function<void(Job&&)>& visit) const {
  for (const ShapeGroup& group : groups()) group.for_each_job(visit);
}

std::string Provenance::describe_machines() const {
  Strings descriptions;
  for (const auto& [cpu, simd, threads] : machines)
    descriptions.push_back(fmt::format("{}, {}, {}", cpu, pluralize(threads, "core"), simd));
  return join(descriptions, "; ");
}

}  // namespace loshu::host

#include "experiments/manifest.hpp"

#include "model/json.hpp"
#include "support/replacement.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <fstream>

namespace loshu::host {

void fields(Machine& machine, auto& field) {
  field("cpu", machine.cpu);
  field("threads", machine.threads);
  field("simd", machine.simd);
}

// The shard and the plan's experiments are stored in other shapes, by read() and write().
void fields(Manifest& manifest, auto& field) {
  field.derived("schema", schema_version);
  field("loshu_version", manifest.version);
  field("started", manifest.started);
  field("machines", manifest.machines);
  field("config", manifest.plan);
  field("plugins", manifest.plugins);
}

void fields(Plan& plan, auto& field) {
  field("name", plan.name);
  field("folder", plan.folder);
  field("plugin_dirs", plan.plugin_dirs);
}

// One variant. A manifest has every one written out, so that it can be read with no plugin.
void fields(Sweep& variant, auto& field) {
  field("label", variant.label);
  field("method", variant.only.method);
  field("params", variant.only.params);
  field("spec", variant.only.spec);
}

namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
    if (line.starts_with("model name")) return split(line, ':').back();
  return "unknown";
}

Json stored_experiments(const Plan& plan) {
  Json experiments = Json::array();
  for (const Experiment& experiment : plan.experiments) {
    Json variants = Json::array();
    for (const Sweep& sweep : experiment.sweeps)
      sweep.for_each([&](Choice one) {
        variants.push_back(json_of(Sweep{sweep.label, std::move(one)}));
      });
    Json& stored = experiments.emplace_back();
    stored["name"] = experiment.name;
    stored["orders"] = format_orders(experiment.orders);
    stored["settings"] = json_of(experiment.settings);
    stored["allow"] = json_of(experiment.allow_fail ? Words{"fail"} : Words{});
    stored["methods"] = std::move(variants);
  }
  return experiments;
}

Experiment experiment_from(const Json& stored) {
  Experiment experiment{stored.at("name"),
                        expand_orders(parse_orders(stored.at("orders").get<std::string>()))};
  const JsonReader field{stored};
  field("methods", experiment.sweeps);
  field("settings", experiment.settings);
  experiment.allow_fail = !stored.at("allow").empty();
  return experiment;
}

}  // namespace

void Manifest::describe_this_run(Workers& workers) {
  version = loshu_version;
  started = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  machines = {{cpu_name(), simd_target(), available_threads()}};
  for (const MethodInfo& method : workers.catalogue().methods)
    plugins.push_back({method.name, workers.hash_of(method.name), method.path});
}

Manifest Manifest::read(const fs::path& folder) {
  const fs::path path = folder / manifest_name;
  if (!fs::exists(path))
    throw Error(
        fmt::format("{} is not a results folder: it has no {}", folder.string(), manifest_name));
  try {
    const Json json = parse_stored(read_file(path));
    const JsonReader field{json};
    Manifest manifest;
    fields(manifest, field);
    for (const Json& stored : json.at("config").at("experiments"))
      manifest.plan.add(experiment_from(stored));
    std::optional<std::string> shard;
    field("shard", shard);
    if (shard) manifest.shard = parse_shard(*shard);
    return manifest;
  } catch (const std::exception& error) {
    throw Error(fmt::format("{} cannot be read: {}", path.string(), error.what()));
  }
}

void Manifest::write(const fs::path& folder) const {
  Json json = json_of(*this);
  json["shard"] = shard ? Json(fmt::format("{}/{}", shard->index, shard->count)) : Json();
  json["config"]["experiments"] = stored_experiments(plan);
  replace_file(folder / manifest_name, json_text(json, 2) + "\n");
}

std::string Manifest::run_key() const {
  Json experiments = stored_experiments(plan);
  for (Json& experiment : experiments)
    for (const char* resource : {"threads", "memory", "timeout"})
      experiment.at("settings").erase(resource);
  return fmt::format("{} {} {}", version, shard.value_or(Shard{}).count, json_text(experiments));
}

void Manifest::for_each_job(const std::function<void(Job)>& visit) const {
  for (const auto& [experiment, order] : groups()) experiment->for_each_job(order, visit);
}

std::string Manifest::describe_machines() const {
  Words descriptions;
  for (const auto& [cpu, simd, threads] : machines)
    descriptions.push_back(fmt::format("{}, {}, {}", cpu, counted(threads, "core"), simd));
  return joined(descriptions, "; ");
}

}  // namespace loshu::host

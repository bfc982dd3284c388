#include "config/config.hpp"

#include "config/file_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

Strings with_settings(Strings keys) {
  for (const SettingInfo& setting : all_settings()) keys.emplace_back(setting.name);
  return keys;
}

// A list's items, or a single value, as a flag would take them.
std::string comma_separated(const YamlNode& node, std::string_view what) {
  Strings parts;
  for (const YamlNode* item : node.list(what)) parts.push_back(item->text(what));
  return join(parts, ",");
}

void read_settings(const YamlNode& map, const Catalogue& catalogue, Settings& settings) {
  for (const SettingInfo& setting : all_settings()) {
    const YamlNode* value = map.find(setting.name);
    if (value == nullptr) continue;
    const bool takes_list = std::string_view(setting.value_name).starts_with("LIST") ||
                            std::string_view(setting.value_name).ends_with("...");
    const std::string text =
        takes_list ? comma_separated(*value, setting.name) : value->text(setting.name);
    with_context(value->where + ": " + setting.name, [&] { setting.parse(settings, text); });
  }
  if (const YamlNode* measures = map.find("measures"))
    for (const std::string& name : settings.measures)
      with_context(measures->where, [&] { catalogue.get_measure(name); });
}

Dimensions read_dimensions(const YamlNode& map, const Dimensions& fallback) {
  const YamlNode* node = map.find("dimensions");
  if (node == nullptr) return fallback;
  const std::string text = comma_separated(*node, "dimensions");
  return with_context(node->where + ": dimensions", [&] { return parse_dimension_list(text); });
}

Shapes read_shapes(const YamlNode& node, const Dimensions& dimensions) {
  std::vector<ShapeRange> ranges;
  for (const YamlNode* item : node.list("orders")) {
    const std::string& text = item->text("an order");
    for (const ShapeRange& range : with_context(item->where, [&] { return parse_shapes(text); }))
      ranges.push_back(range);
  }
  return with_context(node.where, [&] { return expand_shapes(ranges, dimensions); });
}

// Inside [ ] or { }, YAML splits "shuffle:base=siamese,seed=3" in two at the comma.
void refuse_split_spec(const YamlNode& before, const YamlNode& after) {
  const auto equals = after.scalar.find('=');
  if (before.scalar.find(':') == std::string::npos || equals == std::string::npos ||
      after.scalar.find(':') < equals)
    return;
  before.fail(fmt::format(
      "inside [ ] or {{ }}, YAML ends a value at a comma; put it in quotes, as in \"{},{}\"",
      before.scalar, after.scalar));
}

// Looks at the items of a list of methods, or at each value of a map and the key after it.
void refuse_split_specs(const YamlNode& node) {
  for (std::size_t k = 1; k < node.items.size(); ++k)
    refuse_split_spec(*node.items[k - 1], *node.items[k]);
  for (std::size_t k = 1; k < node.entries.size(); ++k)
    refuse_split_spec(*node.entries[k - 1].value, *node.entries[k].key);
}

Axis read_axis(const YamlNode::Entry& entry) {
  const std::string& key = entry.key->scalar;
  Axis axis{key, entry.key->where};
  const auto values = entry.value->list(key);
  for (const YamlNode* value : values.empty() ? std::vector{entry.value.get()} : values) {
    if (axis.values.empty()) axis.is_nested = value->kind == YamlNode::Kind::list;
    auto& items = axis.values.emplace_back();
    for (const YamlNode* item : axis.is_nested ? value->list(key) : std::vector{value})
      items.push_back({key, item->text(key), item->where});
    if (items.empty()) value->fail(fmt::format("'{}' is an empty list", key));
  }
  return axis;
}

void add_sweeps(Experiment& experiment, const YamlNode& entry, const Catalogue& catalogue) {
  constexpr std::size_t max_parameters = 256;
  refuse_split_specs(entry);
  entry.allow_keys("a method", {"method", "label", "params"});
  const YamlNode& method = entry.get("method", "lux");
  const MethodSpec spec(method.text("method"), method.where);
  std::vector<Axis> axes;
  if (const YamlNode* params = entry.find("params")) {
    if (params->map("params").size() > max_parameters)
      params->fail(fmt::format("there are over {} parameters here", max_parameters));
    refuse_split_specs(*params);
    for (const auto& given : params->entries) {
      const ParameterInfo* parameter = find_parameter(catalogue, spec, given.key->scalar);
      if (parameter != nullptr && parameter->type == ParameterType::method)
        refuse_split_specs(*given.value);
      axes.push_back(read_axis(given));
    }
  }
  for (Sweep& sweep : sweeps_of(catalogue, spec, std::move(axes), experiment.folder)) {
    sweep.where = entry.where;
    if (const YamlNode* label = entry.find("label"))
      sweep.label = label->text("label") + (sweep.label ? " " + *sweep.label : "");
    experiment.sweeps.push_back(std::move(sweep));
  }
}

Experiment read_experiment(const YamlNode& node, const Settings& defaults,
                           const Dimensions& dimensions, const Catalogue& catalogue,
                           const std::string& folder) {
  refuse_split_specs(node);
  node.allow_keys("an experiment",
                  with_settings({"name", "orders", "dimensions", "methods", "allow"}));
  Experiment experiment{node.get("name", "odd-orders").text("name"),
                        read_shapes(node.get("orders", "3..50"), dimensions),
                        {},
                        defaults};
  experiment.folder = folder;
  read_settings(node, catalogue, experiment.settings);
  if (const YamlNode* allow = node.find("allow")) {
    for (const YamlNode* item : allow->list("allow")) {
      if (!same_name(item->text("allow"), "fail"))
        item->fail(fmt::format("'{}' cannot be allowed; only 'fail' can", item->scalar));
      experiment.allow_fail = true;
    }
  }
  const YamlNode& methods = node.get("methods", "all");
  refuse_split_specs(methods);
  for (const YamlNode* entry : methods.list("methods")) {
    if (entry->kind == YamlNode::Kind::map) {
      add_sweeps(experiment, *entry, catalogue);
    } else {
      experiment.add_methods(catalogue, entry->text("a method"), entry->where);
    }
    if (experiment.sweeps.size() > max_jobs) break;  // Plan::add refuses it
  }
  return experiment;
}

}  // namespace

Config::Config(const std::string& text, const fs::path& path)
    : root_(parse_yaml(text, path)), path_(fs::absolute(path).lexically_normal()) {
  root_->map("a config");
  if (const YamlNode* version = root_->find("version");
      version != nullptr && version->text("version") != "1")
    version->fail(fmt::format("this loshu reads configs of version 1, not '{}'", version->scalar));
  root_->allow_keys("a config", {"version", "plugin-dirs", "defaults", "experiments"});
}

Strings Config::plugin_dirs() const {
  Strings folders;
  const YamlNode* node = root_->find("plugin-dirs");
  if (node == nullptr) return folders;
  for (const YamlNode* item : node->list("plugin-dirs")) {
    const fs::path folder = path_.parent_path() / item->text("a plugin folder");
    if (std::error_code ignored; !fs::is_directory(folder, ignored))
      item->fail(
          fmt::format("there is no folder {}; paths are relative to the config", folder.string()));
    folders.push_back(fs::canonical(folder));
  }
  return folders;
}

bool Config::has_measures() const {
  for (const char* key : {"defaults", "experiments"})
    if (const YamlNode* node = root_->find(key))
      for (const YamlNode* map : node->list(key))
        if (map->find("measures") != nullptr) return true;
  return false;
}

Plan Config::plan(const Catalogue& catalogue, const Dimensions& dimensions) const {
  Settings defaults;
  Dimensions default_dimensions;
  if (const YamlNode* node = root_->find("defaults")) {
    node->allow_keys("defaults", with_settings({"dimensions"}));
    default_dimensions = read_dimensions(*node, {});
    read_settings(*node, catalogue, defaults);
  }
  Plan plan{path_.stem(), path_.parent_path()};
  std::set<std::string> names;
  for (const YamlNode* node :
       root_->get("experiments", "[{name: odd, orders: 5, methods: all}]").list("experiments")) {
    const Dimensions own = read_dimensions(*node, default_dimensions);
    Experiment experiment = read_experiment(*node, defaults, dimensions.empty() ? own : dimensions,
                                            catalogue, plan.folder);
    if (!names.insert(experiment.name).second)
      node->find("name")->fail(
          fmt::format("duplicate experiment name '{}'; each needs its own", experiment.name));
    plan.add(std::move(experiment)).check_variants();
  }
  return plan;
}

}  // namespace loshu::host

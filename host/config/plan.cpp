#include "config/plan.hpp"

#include "config/values.hpp"

#include <fmt/format.h>

#include <map>
#include <unordered_set>

namespace loshu::host {

void Experiment::add_methods(const Catalogue& catalogue, const std::string& text,
                             const std::string& where) {
  if (lower_case(text) == "all") {
    all_methods = true;
    for (const MethodInfo* method : catalogue.without_required_parameters())
      variants.push_back({std::nullopt, with_defaults(*method), where, false});
    return;
  }
  // From the first colon on, commas separate parameters.
  const auto names_end = std::min(text.find_first_of(":\\"), text.size());
  Words specs = split(text.substr(0, names_end), ',');
  specs.back() += text.substr(names_end);
  for (const std::string& one : specs)
    variants.push_back({std::nullopt, choose(catalogue, MethodText(one, where)), where});
}

u64 Plan::job_count() const {
  u64 count = 0;
  for (const Experiment& experiment : experiments) count += experiment.job_count();
  return count;
}

void check_job_count(Wide count) {
  if (count <= most_jobs) return;
  throw Error(
      fmt::format("that is at least {} jobs, and the limit is {}; use fewer orders or methods, or "
                  "a step as in 3..9999:100",
                  to_string(count), fmt::group_digits(most_jobs)));
}

std::vector<u64> expand_orders(const std::vector<OrderRange>& ranges) {
  Wide count = 0;
  for (const OrderRange& range : ranges) count += range.count();
  check_job_count(count);

  std::vector<u64> orders;
  std::unordered_set<u64> seen;
  for (const OrderRange& range : ranges)
    for (u64 order = range.first; order <= range.last; order += range.step)
      if (seen.insert(order).second) orders.push_back(order);
  if (orders == std::vector<u64>{2})
    throw Error(
        "no normal magic square of order 2 exists, so no method covers it; order 1 and all from 3 "
        "have one");
  return orders;
}

std::string variant_key(const std::optional<std::string>& label, const std::string& method,
                        const Json& params) {
  Words parts;
  for (const auto& [key, value] : params.items()) parts.push_back(key + "=" + json_text(value));
  std::sort(parts.begin(), parts.end());
  return fmt::format("{} {} {}", json_text(or_null(label)), json_text(method), joined(parts));
}

// A label stands for the method and its parameters, but for those that tell its variants apart.
void Experiment::name_variants() {
  std::unordered_set<std::string> seen;
  std::map<std::string, std::pair<const Choice*, std::set<std::string>>> varying;
  for (const Variant& variant : variants) {
    const Choice& choice = variant.choice;
    if (!seen.insert(variant_key(variant.label, choice.method, choice.params)).second)
      fail_at(variant.where, fmt::format("duplicate method '{}'; name it once", choice.spec));
    if (!variant.label) continue;
    auto& [first, keys] =
        varying.try_emplace(*variant.label, &choice, std::set<std::string>{}).first->second;
    if (choice.method != first->method) keys.insert("");
    for (const auto& [key, value] : choice.params.items())
      if (first->params.value(key, Json()) != value) keys.insert(key);
  }
  for (Variant& variant : variants) {
    variant.name = variant.choice.spec;
    if (!variant.label) continue;
    const std::set<std::string>& keys = varying.at(*variant.label).second;
    variant.name = keys.contains("") ? *variant.label + " " + variant.name
                                     : variant.choice.spec_with(*variant.label, keys);
  }
}

void to_json(Json& json, const Plan& plan) {
  Json experiments = Json::array();
  for (const Experiment& experiment : plan.experiments) {
    Json methods = Json::array();
    for (const auto& [label, choice, where, by_name, name] : experiment.variants)
      methods.push_back({{"label", or_null(label)},
                         {"method", choice.method},
                         {"params", choice.params},
                         {"spec", choice.spec}});
    experiments.push_back({{"name", experiment.name},
                           {"orders", format_orders(experiment.orders)},
                           {"methods", std::move(methods)},
                           {"settings", experiment.settings},
                           {"allow", experiment.allow_fail ? Words{"fail"} : Words{}}});
  }
  json = {{"name", plan.name},
          {"folder", plan.folder},
          {"plugin_dirs", plan.plugin_dirs},
          {"experiments", std::move(experiments)}};
}

void from_json(const Json& json, Plan& plan) {
  json.at("name").get_to(plan.name);
  json.at("folder").get_to(plan.folder);
  json.at("plugin_dirs").get_to(plan.plugin_dirs);
  for (const Json& stored : json.at("experiments")) {
    Experiment& experiment = plan.experiments.emplace_back();
    stored.at("name").get_to(experiment.name);
    experiment.orders = expand_orders(parse_orders(stored.at("orders").get<std::string>()));
    stored.at("settings").get_to(experiment.settings);
    experiment.allow_fail = !stored.at("allow").empty();
    for (const Json& method : stored.at("methods")) {
      experiment.variants.push_back(
          {optional_field<std::string>(method, "label"),
           {method.at("method"), method.at("params"), method.at("spec")}});
    }
    experiment.name_variants();
  }
}

}  // namespace loshu::host

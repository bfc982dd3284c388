#include "config/plan.hpp"

#include "support/errors.hpp"
#include "support/files.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace loshu::host {
namespace {

void check_job_count(Wide count, const std::string& where) {
  if (count <= most_jobs) return;
  fail_at(
      where,
      fmt::format("that is at least {} jobs, and the limit is {}; use fewer orders or methods, or "
                  "a step as in 3..9999:100",
                  to_string(count), fmt::group_digits(most_jobs)));
}

// The empty key stands for the method.
void add_differences(const Choice& first, const Choice& choice, std::set<std::string>& keys) {
  if (choice.method != first.method) keys.insert("");
  for (const auto& [key, value] : choice.params)
    if (const Value* other = first.find(key); value != (other != nullptr ? *other : Value()))
      keys.insert(key);
}

}  // namespace

void Experiment::add_methods(const Catalogue& catalogue, const std::string& text,
                             const std::string& where) {
  if (same_name(text, "all")) {
    for (const Choice& choice : default_choices(catalogue))
      sweeps.push_back({.only = choice, .where = where, .by_name = false});
    return;
  }
  // From the first colon on, commas separate parameters.
  const auto names_end = std::min(text.find_first_of(":\\"), text.size());
  Words specs = split(text.substr(0, names_end), ',');
  specs.back() += text.substr(names_end);
  for (const std::string& spec : specs)
    sweeps.push_back({.only = choose(catalogue, MethodText(spec, where)), .where = where});
}

void Experiment::for_each_job(u64 order, const std::function<void(Job)>& visit) const {
  for (const Sweep& sweep : sweeps) {
    sweep.for_each([&](Choice choice) {
      Job job{std::move(choice), order, settings, folder, name, sweep.label};
      if (job.label) {
        const auto& keys = varying_by_label.at(*job.label);
        Params shown = job.choice.params;
        std::erase_if(shown, [&](const Param& param) { return !keys.contains(param.key); });
        for (std::string* text : {&job.name, &job.short_name})
          *text = keys.contains("") ? *job.label + " " + *text : spec_from(*job.label, shown);
      }
      visit(std::move(job));
    });
  }
}

void Plan::add(Experiment experiment) {
  constexpr u64 most_text_bytes = u64{256} << 20;
  experiment.folder = folder;
  const u64 orders = experiment.orders.size();
  for (Wide expected = job_count; const Sweep& sweep : experiment.sweeps)
    check_job_count(expected += sweep.expected_size() * orders, sweep.where);

  std::unordered_set<std::size_t> seen;
  std::map<std::string, Choice> first_by_label;
  for (const Sweep& sweep : experiment.sweeps) {
    sweep.for_each([&, &label = sweep.label](const Choice& choice) {
      ++experiment.jobs_per_order;
      check_job_count(job_count += orders, sweep.where);
      if ((text_bytes += choice.spec.size() + label.value_or("").size()) > most_text_bytes)
        fail_at(sweep.where, "the labels and parameters of this sweep pass the limit of 256 MiB");
      if (!seen.insert(std::hash<std::string>()(Job{.choice = choice, .label = label}.key()))
               .second)
        fail_at(sweep.where, fmt::format("duplicate method '{}'; name it once, as a parameter at "
                                         "its default makes no other variant",
                                         choice.spec));
      if (label)
        add_differences(first_by_label.try_emplace(*label, choice).first->second, choice,
                        experiment.varying_by_label[*label]);
    });
  }
  experiments.push_back(std::move(experiment));
}

std::vector<u64> expand_orders(const std::vector<OrderRange>& ranges) {
  Wide count = 0;
  for (const OrderRange& range : ranges) count += range.count();
  check_job_count(count, "");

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

Plan plan_comparison(const Catalogue& catalogue, std::string_view orders, const Words& methods) {
  Experiment experiment{"compare", expand_orders(parse_orders(orders))};
  for (const std::string& text : methods.empty() ? Words{"all"} : methods)
    experiment.add_methods(catalogue, text, "");
  Plan plan{"compare", fs::current_path()};
  plan.add(std::move(experiment));
  return plan;
}

}  // namespace loshu::host

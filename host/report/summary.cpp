#include "report/summary.hpp"

#include "support/escape.hpp"

#include <fmt/format.h>

#include <map>

namespace loshu::host {
namespace {

// A group for each key, in the order in which the keys were first seen.
template <class Group>
struct Gathered {
  Group& operator[](const std::string& key) {
    const auto [found, added] = places.try_emplace(key, groups.size());
    return added ? groups.emplace_back() : groups[found->second];
  }
  std::vector<Group> groups;
  std::unordered_map<std::string, std::size_t> places;
};

std::vector<Jobs> by_digest(const Jobs& jobs, u64 Verdict::*digest) {
  Gathered<Jobs> gathered;
  for (const Record* job : jobs)
    if (job->passed() && job->verdict)
      gathered[std::to_string(*job->verdict.*digest)].push_back(job);
  return gathered.groups;
}

std::string names_of(const Jobs& jobs) {
  constexpr std::size_t most = 8;
  Words names;
  for (const Record* job : first_few(jobs, most)) names.push_back(job->name);
  if (jobs.size() > most) names.push_back(fmt::format("{} more", jobs.size() - most));
  return listed(names);
}

// Each statement once, with the orders of which it is made. The commonest comes first.
Words with_orders(const std::vector<OrderSummary>& orders,
                  const std::function<Words(const OrderSummary&)>& statements) {
  using Statement = std::pair<std::string, std::vector<u64>>;
  Gathered<Statement> made;
  for (const OrderSummary& order : orders) {
    for (const std::string& text : statements(order)) {
      made[text].first = text;
      made[text].second.push_back(order.order);
    }
  }
  std::ranges::stable_sort(made.groups, std::greater{},
                           [](const Statement& one) { return one.second.size(); });
  Words lines;
  for (const auto& [text, its_orders] : made.groups)
    lines.push_back(text + " at " + some_orders(its_orders));
  return lines;
}

void add_job(const Record& job, MethodSummary& method, OrderSummary& order) {
  order.order = job.order;
  method.jobs.push_back(&job);
  order.all_jobs.push_back(&job);
  if (job.declined()) {
    ++method.unsupported;
    return;
  }
  order.jobs.push_back(&job);
  ++(job.passed() ? method.passed : method.failed);
  if (!job.passed() || !job.timing) return;
  order.ranked.push_back(&job);
  method.seconds += job.timing->wall;
  method.cell_count += static_cast<double>(job.order * job.order);
  method.timing_note = job.timing->note;
}

// One method that fails everywhere must not crowd the others out of a list that is cut short.
Jobs each_method_in_turn(const Jobs& jobs) {
  std::unordered_map<std::string, u64> seen;
  std::multimap<u64, const Record*> by_turn;
  for (const Record* job : jobs) by_turn.emplace(seen[job->name]++, job);
  Jobs result;
  for (const auto& [turn, job] : by_turn) result.push_back(job);
  return result;
}

ExperimentSummary summarise(const Experiment& experiment, const Jobs& jobs) {
  Gathered<MethodSummary> methods;
  Gathered<OrderSummary> orders;
  const auto method_of = [&](const Job& job) -> MethodSummary& {
    MethodSummary& method = methods[job.label.value_or("") + "\n" + job.choice.spec];
    if (method.name.empty()) method.name = job.name;
    return method;
  };
  experiment.for_each_job(experiment.orders.front(), method_of);
  for (const Record* job : jobs) add_job(*job, method_of(*job), orders[std::to_string(job->order)]);
  for (MethodSummary& method : methods.groups) method.properties = observe_properties(method.jobs);
  for (OrderSummary& order : orders.groups)
    std::ranges::stable_sort(order.ranked, {}, [](const Record* job) { return job->timing->wall; });
  return {&experiment, std::move(methods.groups), std::move(orders.groups)};
}

}  // namespace

Words MethodSummary::cells(const std::string& note) const {
  return {name,
          std::to_string(passed),
          std::to_string(failed),
          std::to_string(unsupported),
          seconds > 0 ? format_seconds(seconds) + (timing_note ? note : "") : "",
          seconds > 0 ? format_rate(cell_count / seconds) : ""};
}

double OrderSummary::ratio_to_fastest(const Record& job) const {
  return job.timing->wall / ranked.front()->timing->wall;
}

Words OrderSummary::timing_headings() {
  return {"ratio", "median", "minimum", "spread", "cells/s", "peak memory"};
}

Words OrderSummary::timing_cells(const Record& job) const {
  const Timing& timing = *job.timing;
  const bool repeated = timing.repeats > 1;
  return {fmt::format("{:.2f}x", ratio_to_fastest(job)),
          format_seconds(timing.wall),
          repeated ? format_seconds(timing.wall_min) : "-",
          repeated ? format_seconds(timing.wall_spread) : "-",
          format_rate(job.cells_per_second()),
          format_bytes(static_cast<double>(timing.peak_bytes))};
}

const Record* OrderSummary::winner() const {
  if (ranked.size() < 2) return nullptr;
  return clearly_faster(*ranked[0]->timing, *ranked[1]->timing) ? ranked[0] : nullptr;
}

std::string OrderSummary::describe_speed() const {
  if (ranked.size() < 2 || ranked[0]->timing->repeats < 3) return "";
  if (winner() == nullptr)
    return fmt::format("no clear winner: {} and {} are within the noise", ranked[0]->name,
                       ranked[1]->name);
  return fmt::format("{} is fastest, {:.2f}x as fast as {}", ranked[0]->name,
                     ratio_to_fastest(*ranked[1]), ranked[1]->name);
}

Words OrderSummary::coincidences() const {
  Words lines;
  for (const Jobs& related : by_digest(jobs, &Verdict::canonical_digest)) {
    Jobs one_of_each;
    for (const Jobs& identical : by_digest(related, &Verdict::digest)) {
      one_of_each.push_back(identical.front());
      if (identical.size() > 1) lines.push_back(names_of(identical) + " are identical");
    }
    if (one_of_each.size() > 1)
      lines.push_back(names_of(one_of_each) + " are rotations or reflections of each other");
  }
  return lines;
}

Words OrderSummary::loners() const {
  Words names;
  for (const Jobs& related : by_digest(jobs, &Verdict::canonical_digest))
    if (related.size() == 1) names.push_back(related.front()->name);
  return names;
}

std::vector<const OrderSummary*> ExperimentSummary::largest_ranked(std::size_t most) const {
  std::vector<const OrderSummary*> ranked;
  for (const OrderSummary& order : orders)
    if (!order.ranked.empty()) ranked.push_back(&order);
  std::ranges::sort(ranked, {}, &OrderSummary::order);
  return {ranked.end() - static_cast<std::ptrdiff_t>(std::min(most, ranked.size())), ranked.end()};
}

Words ExperimentSummary::coincidences() const {
  return with_orders(orders, &OrderSummary::coincidences);
}

Words ExperimentSummary::winners() const {
  return with_orders(orders, [](const OrderSummary& order) {
    if (const Record* winner = order.winner()) return Words{winner->name + " is fastest"};
    return order.describe_speed().empty() ? Words{} : Words{"no clear winner"};
  });
}

Summary::Summary(const Results& results) : manifest(results.manifest) {
  std::unordered_map<std::string_view, Jobs> by_experiment;
  for (const Record& record : results.records) by_experiment[record.experiment].push_back(&record);
  for (const Group& group : manifest.groups()) missing += group.experiment->jobs_per_order;
  missing -= std::min<u64>(missing, results.records.size());

  for (const Experiment& experiment : manifest.plan.experiments) {
    const Jobs& jobs = by_experiment[experiment.name];
    if (!jobs.empty()) experiments.push_back(summarise(experiment, jobs));
    for (const Record* job : jobs) {
      if (job->failed()) {
        (experiment.allow_fail && job->is_orderly() ? allowed_failures : failures).push_back(job);
      } else {
        ++(job->passed() ? passed : unsupported);
      }
    }
  }
  failures = each_method_in_turn(failures);
  allowed_failures = each_method_in_turn(allowed_failures);
}

std::string Summary::headline() const {
  const u64 tried = passed + failures.size() + allowed_failures.size();
  Words parts;
  if (!failures.empty()) {
    parts.push_back(
        fmt::format("{} of {} failed", fmt::group_digits(failures.size()), counted(tried, "job")));
  } else if (tried == passed && passed > 1) {
    parts.push_back(fmt::format("All {} passed", counted(passed, "square")));
  } else {
    parts.push_back(counted(passed, "square") + " passed");
  }
  if (!allowed_failures.empty())
    parts.push_back(
        fmt::format("{} failed as the config allows", fmt::group_digits(allowed_failures.size())));
  if (missing > 0) parts.push_back(counted(missing, "job") + " not yet run");
  return joined(parts, "; ");
}

std::string reproduce_command(const Record& job, const Plan& plan, std::optional<Rect> window) {
  Words words{"loshu", window ? "generate" : "compare", std::to_string(job.order), "-m",
              job.choice.spec};
  if (window)
    words.insert(words.end(), {"--window", fmt::format("{}..{},{}..{}", window->row + 1,
                                                       window->row + window->rows, window->col + 1,
                                                       window->col + window->cols)});
  for (const std::string& plugin_dir : plan.plugin_dirs)
    words.insert(words.end(), {"--plugin-dir", plugin_dir});
  Settings settings = job.settings;
  if (job.verdict && job.verdict->fingerprint_seed) settings.seed = job.verdict->fingerprint_seed;
  for (const auto& [name, text] : settings.as_typed())
    words.insert(words.end(), {"--" + name, text});
  std::ranges::transform(words, words.begin(), shell_word);

  // A list parameter is a command line, whose paths start at the config's folder.
  const bool needs_folder = std::ranges::any_of(job.choice.params, [](const auto& param) {
    return std::holds_alternative<Words>(param.value);
  });
  return (needs_folder && plan.folder != "." ? fmt::format("cd {} && ", shell_word(plan.folder))
                                             : "") +
         joined(words, " ");
}

}  // namespace loshu::host

#include "report/summary.hpp"

#include "support/escape.hpp"
#include "support/gathered.hpp"

#include <fmt/format.h>

#include <map>

namespace loshu::host {
namespace {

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
  if (method.jobs.empty()) method.name = job.name;  // a stored plan does not say how it was typed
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
  const auto& building = job.timing->build;
  order.by_building &= building.has_value();
  method.build_seconds = building && method.build_seconds
                             ? std::optional(*method.build_seconds + building->median)
                             : std::nullopt;
  method.seconds += job.timing->wall.median;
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
  Gathered<OrderSummary, u64> orders;
  const auto method_of = [&](const Job& job) -> MethodSummary& {
    MethodSummary& method = methods[job.label.value_or("") + "\n" + job.choice.spec];
    if (method.name.empty()) method.name = job.name;
    return method;
  };
  experiment.for_each_job(experiment.orders.front(), method_of);
  for (const Record* job : jobs) add_job(*job, method_of(*job), orders[job->order]);
  for (MethodSummary& method : methods.groups) method.properties = observe_properties(method.jobs);
  for (OrderSummary& order : orders.groups)
    std::ranges::stable_sort(order.ranked, {},
                             [&](const Record* job) { return order.raced(*job).median; });
  return {&experiment, std::move(methods.groups), std::move(orders.groups)};
}

}  // namespace

Words MethodSummary::cells(const std::string& note) const {
  const bool is_timed = seconds > 0;
  return {name,
          std::to_string(passed),
          std::to_string(failed),
          std::to_string(unsupported),
          is_timed
              ? (build_seconds ? format_seconds(*build_seconds) : "-") + (timing_note ? note : "")
              : "",
          is_timed ? format_seconds(seconds) : "",
          is_timed ? format_rate(cell_count / seconds) : ""};
}

std::vector<const OrderSummary*> ExperimentSummary::largest_ranked(std::size_t most) const {
  std::vector<const OrderSummary*> ranked;
  for (const OrderSummary& order : orders)
    if (!order.ranked.empty()) ranked.push_back(&order);
  std::ranges::sort(ranked, {}, &OrderSummary::order);
  return {ranked.end() - static_cast<std::ptrdiff_t>(std::min(most, ranked.size())), ranked.end()};
}

std::string ExperimentSummary::describe_classes() const {
  NamedSquares all;
  for (const OrderSummary& order : orders)
    std::ranges::move(order.squares(), std::back_inserter(all));
  return host::describe_classes(all);
}

Words ExperimentSummary::relations() const {
  return with_orders(orders,
                     [](const OrderSummary& order) { return relations_among(order.squares()); });
}

Words ExperimentSummary::winners() const {
  return with_orders(orders, [](const OrderSummary& order) {
    if (order.winner() != nullptr) return Words{order.describe_winner()};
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

std::string Summary::describe_hardware() const {
  Jobs all;
  for (const ExperimentSummary& experiment : experiments)
    for (const OrderSummary& order : experiment.orders)
      all.insert(all.end(), order.jobs.begin(), order.jobs.end());
  const std::string threads = describe_threads(all);
  return manifest.describe_machines() + (threads.empty() ? "" : "; the jobs ran " + threads);
}

std::string reproduce_command(const Record& job, const Plan& plan, const Words& generate_flags) {
  Words words{"loshu", generate_flags.empty() ? "compare" : "generate", std::to_string(job.order),
              "-m", job.choice.spec};
  words.insert(words.end(), generate_flags.begin(), generate_flags.end());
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

#include "report/rules.hpp"

#include <fmt/format.h>

#include <functional>
#include <numeric>

namespace loshu::host {
namespace {

struct Rule {
  std::string words;
  std::function<bool(u64)> covers;
};

// The simplest come first.
std::vector<Rule> all_rules() {
  std::vector<Rule> rules{{"every order", [](u64) { return true; }},
                          {"odd orders", [](u64 n) { return n % 2 == 1; }},
                          {"even orders", [](u64 n) { return n % 2 == 0; }},
                          {"orders 4k+2", [](u64 n) { return n % 4 == 2; }},
                          {"orders other than 4k+2", [](u64 n) { return n % 4 != 2; }}};
  for (const u64 k : {4, 8, 16, 3, 5, 6, 7, 12})
    rules.push_back({fmt::format("multiples of {}", k), [k](u64 n) { return n % k == 0; }});
  for (const u64 k : {6, 10, 30, 42, 210})
    rules.push_back(
        {fmt::format("orders coprime to {}", k), [k](u64 n) { return std::gcd(n, k) == 1; }});
  return rules;
}

std::optional<std::string> rule_for(const std::vector<u64>& held, const std::vector<u64>& tried) {
  if (held == tried && tried.size() > 1) return "every order";
  static const std::vector<Rule> rules = all_rules();
  constexpr std::size_t least_evidence = 3;
  if (held.size() < least_evidence) return std::nullopt;
  // A rule may start late, as many properties cannot hold at the smallest orders.
  for (const u64 from : {u64{0}, held.front()}) {
    for (const Rule& rule : rules) {
      std::vector<u64> predicted;
      std::ranges::copy_if(tried, std::back_inserter(predicted),
                           [&](u64 n) { return n >= from && rule.covers(n); });
      if (predicted == held)
        return from == 0 ? rule.words : fmt::format("{} from {}", rule.words, from);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string describe_where(const std::vector<u64>& held, const std::vector<u64>& tried) {
  return rule_for(held, tried).value_or(some_orders(held));
}

std::string describe_failures(const std::vector<u64>& failing, const std::vector<u64>& tried) {
  std::vector<u64> passing;
  std::ranges::set_difference(tried, failing, std::back_inserter(passing));
  const std::string start = fmt::format("of its {} orders up to {}, ", tried.size(), tried.back());
  if (passing.empty()) return start + "all fail";
  const bool passes_are_simpler =
      !rule_for(failing, tried) && (rule_for(passing, tried) || passing.size() < failing.size());
  return start + (passes_are_simpler ? "it passes only at " + describe_where(passing, tried)
                                     : "it fails at " + describe_where(failing, tried));
}

std::vector<Observation> observe_properties(std::vector<const Record*> jobs) {
  std::vector<Observation> observations;
  const auto observe = [&](Property property, const std::string& where) {
    auto same = std::ranges::find(observations, where, &Observation::where);
    if (same == observations.end()) same = observations.insert(same, {{}, where});
    same->properties.emplace_back(name_of(property));
  };
  std::erase_if(jobs, [](const Record* job) { return !job->verdict || job->order < 3; });
  std::ranges::sort(jobs, {}, &Record::order);
  for (const Property property : (Properties::all() - Properties::basic()).members()) {
    std::vector<u64> held, tried, untested;
    for (const Record* job : jobs) {
      if (job->untested().has(property)) untested.push_back(job->order);
      if (job->verdict->tested().has(property)) tried.push_back(job->order);
      if (job->verdict->holds.has_all(normal_magic | Properties{property}))
        held.push_back(job->order);
    }
    if (!held.empty())
      observe(property, untested.empty() ? describe_where(held, tried) : some_orders(held));
    if (!untested.empty()) observe(property, "not tested at " + some_orders(untested));
  }
  return observations;
}

Words describe_each(const std::vector<Observation>& observations) {
  Words lines;
  for (const auto& [names, where] : observations) lines.push_back(joined(names) + ": " + where);
  return lines;
}

}  // namespace loshu::host

#include "summary/value_counts.hpp"

#include "support/escape.hpp"

namespace loshu::host {

std::vector<ValueGroup> ParameterCounts::groups(bool only_passes) const {
  std::vector<ValueGroup> found;
  for (const auto& [value, all_counts] : by_value) {
    const JobCounts counts =
        only_passes ? JobCounts{.jobs = all_counts.jobs, .passed = all_counts.passed} : all_counts;
    auto same = std::ranges::find(found, counts, &ValueGroup::counts);
    if (same == found.end()) same = found.insert(same, {counts});
    same->values.push_back(&value);
  }
  std::ranges::stable_sort(found, [](const ValueGroup& a, const ValueGroup& b) {
    return a.counts.passed * b.counts.jobs > b.counts.passed * a.counts.jobs;
  });
  return found;
}

std::vector<const Value*> ParameterCounts::never_passing() const {
  std::vector<const Value*> values;
  for (const auto& [value, counts] : by_value)
    if (counts.passed == 0) values.push_back(&value);
  if (values.size() == by_value.size()) values.clear();
  return values;
}

Properties ParameterCounts::differing_properties() const {
  Properties differing;
  for (const auto& [value, counts] : by_value) {
    const JobCounts& first = by_value.begin()->second;
    for (const Property one : Properties::all().members())
      if (counts.with[one] != first.with[one] || counts.untested[one] != first.untested[one])
        differing.set(one, true);
  }
  return differing;
}

std::string ParameterCounts::describe(const std::vector<const Value*>& values) const {
  constexpr std::size_t max_parts = 7;
  const auto follows = [&](std::size_t k) {
    const auto *before = std::get_if<i64>(values[k - 1]), *number = std::get_if<i64>(values[k]);
    return before != nullptr && number != nullptr && *before + 1 == *number;
  };
  Strings parts;
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    while (++end < values.size() && follows(end)) continue;
    if (end - first < 3) end = first + 1;
    const bool is_unset = std::holds_alternative<std::monostate>(*values[first]);
    parts.push_back(is_unset ? "unset" : shortened(text_of(*values[first]), 80));
    if (end - first > 1) parts.back() += " to " + text_of(*values[end - 1]);
  }
  return key + " = " + abridged(parts, max_parts, values.size());
}

void ValueCounts::add(const Record& job, const JobStats& stats, std::optional<Shape> table,
                      u64& room) {
  constexpr std::size_t max_values = 1000;
  if (!table) return;
  std::vector<ParameterCounts>& parameters = by_shape[*table];
  for (std::size_t k = 0; const auto& [key, value] : job.variant.params) {
    // Nearly always it is where it was in the last job.
    if (k >= parameters.size() || parameters[k].key != key)
      k = static_cast<std::size_t>(std::ranges::find(parameters, key, &ParameterCounts::key) -
                                   parameters.begin());
    if (k == parameters.size()) parameters.push_back({key});
    auto& [name, by_value, has_too_many] = parameters[k++];
    if (has_too_many) continue;
    const auto [counts, is_new] = by_value.try_emplace(value);
    counts->second.add(stats);
    if (!is_new) continue;
    has_too_many = room == 0 || by_value.size() > max_values;
    if (has_too_many) {
      room += by_value.size() - 1;  // the new value has taken none yet
      by_value.clear();
    } else {
      --room;
    }
  }
}

Strings ValueCounts::varying() const {
  Strings keys;
  for (const auto& [shape, parameters] : by_shape)
    for (const ParameterCounts& parameter : parameters)
      if (parameter.varies() && std::ranges::count(keys, parameter.key) == 0)
        keys.push_back(parameter.key);
  return keys;
}

std::vector<const ParameterCounts*> ValueCounts::by_effect(Shape shape) const {
  std::multimap<double, const ParameterCounts*> by_spread;
  for (const ParameterCounts& parameter : by_shape.at(shape)) {
    double least = 1, most = 0;
    for (const auto& [value, counts] : parameter.by_value) {
      const double share = static_cast<double>(counts.passed) / static_cast<double>(counts.jobs);
      least = std::min(least, share);
      most = std::max(most, share);
    }
    by_spread.emplace(least - most, &parameter);
  }
  std::vector<const ParameterCounts*> sorted;
  sorted.reserve(by_spread.size());
  for (const auto& [spread, parameter] : by_spread) sorted.push_back(parameter);
  return sorted;
}

}  // namespace loshu::host

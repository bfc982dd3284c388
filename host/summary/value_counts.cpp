#include "summary/value_counts.hpp"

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

void ValueCounts::add(const Record& job, const JobStats& stats, std::optional<u64> table,
                      u64& room) {
  constexpr std::size_t max_values = 1000;
  if (!table) return;
  std::vector<ParameterCounts>& parameters = by_order[*table];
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
    room = has_too_many ? room + by_value.size() - 1 : room - 1;
    if (has_too_many) by_value.clear();
  }
}

std::size_t ValueCounts::count_varying() const {
  std::ptrdiff_t most = 0;
  for (const auto& [order, parameters] : by_order)
    most = std::max(most, std::ranges::count_if(parameters, &ParameterCounts::varies));
  return static_cast<std::size_t>(most);
}

}  // namespace loshu::host

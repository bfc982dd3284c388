#include "summary/value_counts.hpp"

#include "summary/statements.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_values_counted = 1000;

// "0, 2..5, 9"
std::string describe_values(const std::vector<const Value*>& values, std::size_t max_parts) {
  const auto follows = [&](std::size_t k) {
    const auto *before = std::get_if<i64>(values[k - 1]), *number = std::get_if<i64>(values[k]);
    return before != nullptr && number != nullptr && *before + 1 == *number;
  };
  Strings parts;
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    while (++end < values.size() && follows(end)) continue;
    if (end - first < 3) end = first + 1;
    parts.push_back(values[first]->index() == 0 ? "unset" : text_of(*values[first]));
    if (end - first > 1) parts.back() += ".." + text_of(*values[end - 1]);
  }
  return abridged(parts, max_parts, values.size());
}

}  // namespace

Strings ValueTableRow::cells() const {
  return {parameter,
          values,
          format_count(counts.jobs),
          format_count(counts.passed),
          format_count(counts.wrong()),
          rest};
}

void ValueCounts::add(const Record& job, const JobStats& stats, std::optional<u64> table,
                      u64& room) {
  has_uncounted_orders_ |= !table;
  if (!table) return;
  auto& [all, parameters] = by_order_[*table];
  all.add(stats);
  for (std::size_t k = 0; const auto& [key, value] : job.variant.params) {
    // Nearly always it is where it was in the last job.
    if (k >= parameters.size() || parameters[k].key != key)
      k = static_cast<std::size_t>(std::ranges::find(parameters, key, &Parameter::key) -
                                   parameters.begin());
    if (k == parameters.size()) parameters.push_back({key});
    auto& [name, by_value, has_too_many] = parameters[k++];
    if (has_too_many) continue;
    const auto [counts, is_new] = by_value.try_emplace(value);
    counts->second.add(stats);
    if (!is_new) continue;
    has_too_many = room == 0 || by_value.size() > max_values_counted;
    room = has_too_many ? room + by_value.size() - 1 : room - 1;
    if (has_too_many) by_value.clear();
  }
}

bool ValueCounts::Parameter::has_no_effect() const {
  return !has_too_many && std::ranges::all_of(by_value, [&](const auto& one) {
    return one.second == by_value.begin()->second;
  });
}

// Those that pass most often come first.
std::vector<ValueTableRow> ValueCounts::Parameter::lines(std::size_t max_parts,
                                                         Properties never_tested) const {
  using Alike = std::pair<JobCounts, std::vector<const Value*>>;
  std::vector<Alike> groups;
  for (const auto& [value, counts] : by_value) {
    auto same = std::ranges::find(groups, counts, &Alike::first);
    if (same == groups.end()) same = groups.insert(same, {counts, {}});
    same->second.push_back(&value);
  }
  std::ranges::stable_sort(groups, [](const Alike& a, const Alike& b) {
    return a.first.passed * b.first.jobs > b.first.passed * a.first.jobs;
  });
  std::vector<ValueTableRow> lines;
  lines.reserve(groups.size());
  for (const auto& [counts, values] : groups)
    lines.push_back(
        {key, describe_values(values, max_parts), counts, counts.describe_rest(never_tested)});
  return lines;
}

Excerpt<ValueTable> ValueCounts::effects(std::size_t max_lines_each,
                                         const SweepContext& context) const {
  Excerpt<ValueTable> tables;
  std::set<std::string> varying;
  for (const auto& [order, slice] : by_order_) {
    ValueTable table{order != all_orders ? fmt::format("at order {}", order)
                                         : "over all the orders"};
    const Strings at_order =
        order != all_orders ? Strings{"--order", std::to_string(order)} : Strings{};
    for (const Parameter& parameter : slice.parameters) {
      if (parameter.by_value.size() != 1) varying.insert(parameter.key);
      if (parameter.has_no_effect() || slice.all.unsupported() == slice.all.jobs) continue;
      const Strings grouping = context.grouped_by(parameter.key) + at_order;
      if (parameter.has_too_many)
        table.omissions.push_back(
            {"the counts by " + parameter.key + ", which has too many values", grouping});
      const Excerpt shown(parameter.lines(max_lines_each, context.never_tested), max_lines_each,
                          "line", grouping);
      table.lines.insert(table.lines.end(), shown.items.begin(), shown.items.end());
      const auto is_abridged = [](const ValueTableRow& line) {
        return has_abridged_list(line.values);
      };
      if (!shown.omissions.empty() || std::ranges::any_of(shown.items, is_abridged))
        table.omissions.push_back({"the other values of " + parameter.key, grouping});
    }
    if (!table.lines.empty() || !table.omissions.empty()) tables.items.push_back(std::move(table));
  }
  for (const std::string& key : has_uncounted_orders_ ? varying : std::set<std::string>())
    tables.omissions.push_back(
        {"the counts by " + key + " at the other orders", context.grouped_by("order," + key)});
  return tables;
}

Strings ValueCounts::remarks() const {
  StatementGroups remarks;
  for (const auto& [order, slice] : by_order_) {
    Strings no_effect, fixed;
    for (const Parameter& parameter : slice.parameters) {
      if (!parameter.has_no_effect()) continue;
      const auto& [value, counts] = *parameter.by_value.begin();
      if (parameter.by_value.size() > 1) no_effect.push_back(parameter.key);
      if (counts.jobs == slice.all.jobs && value.index() != 0)
        fixed.push_back(parameter.key + "=" + text_of(value));
    }
    if (!no_effect.empty())
      remarks.add("the counts are the same for each value of " + join_in_prose(no_effect), order);
    if (!fixed.empty()) remarks.add("these jobs all have " + join_in_prose(fixed), order);
  }
  return std::move(remarks).lines(has_uncounted_orders_ ? 0 : by_order_.size());
}

}  // namespace loshu::host

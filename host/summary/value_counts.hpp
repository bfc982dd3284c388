// Which values of a sweep's parameters matter: the counts of its jobs, for each value.
#pragma once

#include "results/statistics.hpp"

#include <map>

namespace loshu::host {

// Some values of one parameter, each of which has these counts.
struct ValueGroup {
  JobCounts counts;
  std::vector<const Value*> values{};
};

struct ParameterCounts {
  // Groups the values that have equal counts, or with `only_passes`, equal numbers of jobs and of
  // passes. Those that pass most often come first.
  std::vector<ValueGroup> groups(bool only_passes) const;
  bool varies() const { return by_value.size() != 1; }

  std::string key;
  std::map<Value, JobCounts> by_value{};
  bool has_too_many = false;  // `by_value` is then empty
};

// Counts one sweep's jobs by order, parameter and value.
struct ValueCounts {
  static constexpr u64 all_orders = 0;

  // `table` is the job's order, or all_orders if orders are pooled, or nothing if this order is not
  // counted. `room` is how many more values may be stored; this call reduces it.
  void add(const Record& job, const JobStats& stats, std::optional<u64> table, u64& room);
  // The most parameters that vary at any one order.
  std::size_t count_varying() const;

  std::map<u64, std::vector<ParameterCounts>> by_order;
};

}  // namespace loshu::host

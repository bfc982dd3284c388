// Which values of a sweep's parameters matter: the counts of its jobs, for each value. Each
// parameter is looked at alone. `query --group-by` shows two together, or one with too many values.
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
  // Empty unless some other value does pass.
  std::vector<const Value*> never_passing() const;
  // Those whose counts are not the same for every value.
  Properties differing_properties() const;
  // "step-row = 0, 2 to 5, 9"
  std::string describe(const std::vector<const Value*>& values) const;
  bool varies() const { return by_value.size() != 1; }

  std::string key;
  std::map<Value, JobCounts> by_value{};
  bool has_too_many = false;  // `by_value` is then empty
};

// Counts one sweep's jobs by shape, parameter and value.
struct ValueCounts {
  static constexpr Shape all_shapes{};

  // `table` is the job's shape, or all_shapes if shapes are pooled, or nothing if this shape is not
  // counted. `room` is how many more values may be stored; this call reduces it.
  void add(const Record& job, const JobStats& stats, std::optional<Shape> table, u64& room);
  bool is_pooled() const { return by_shape.contains(all_shapes); }
  // The parameters that vary at some shape.
  Strings varying() const;
  // A shape's parameters, with those that most change the share of passes first.
  std::vector<const ParameterCounts*> by_effect(Shape shape) const;

  std::map<Shape, std::vector<ParameterCounts>> by_shape;
};

}  // namespace loshu::host

// Counting a selection's jobs in groups, for --group-by. These throw Error.
#pragma once

#include "results/query.hpp"
#include "results/statistics.hpp"

namespace loshu::host {

// One thing to group by.
struct GroupKey {
  enum class Kind { field, parameter, measure };
  static const Strings& field_names();

  // A name means a job's field if there is one, then a parameter of the plan, and then a measure.
  // "params." or "measures." before it settles the matter.
  static GroupKey parse(const std::string& typed, const Plan& plan,
                        const std::function<bool(const std::string&)>& is_measure);

  Kind kind;
  std::string name;
  std::string heading;  // differs from every other column's
};

// A group's value for one key. It has a Number only for a measure that gave one.
using KeyValue = std::variant<Value, Number>;

// The jobs that have the same value for each key.
struct QueryGroup {
  ByName<KeyValue> keys;
  GroupStats stats;
  ByName<Distribution> measures{};  // of the squares that passed
};

struct Grouping {
  std::vector<GroupKey> keys;
  Strings measures;  // to sum up in each group
  // If set, groups are sorted by key, with numbers rising and texts as they came. Otherwise they
  // come in the order of their first jobs.
  bool is_sorted;
};

// With no keys there is always one group. Each is given with the counts of all groups together.
void for_each_group(Selection& selection, const Grouping& grouping,
                    const std::function<void(const QueryGroup&, const JobCounts& all)>& visit);

// A group as one line of JSON.
std::string line_of(const QueryGroup& group);

}  // namespace loshu::host

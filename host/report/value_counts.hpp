// Which values of a sweep's parameters matter: the counts of its jobs, by each value.
#pragma once

#include "experiments/tally.hpp"
#include "report/commands.hpp"

namespace loshu::host {

// Some values of a parameter, which each have these counts.
struct ValuesLine {
  // The parameter, the values, their jobs, passes and failures, and the properties.
  Words cells() const;
  static Words headings() { return {"parameter", "value", "jobs", "pass", "fail", "properties"}; }

  std::string parameter, values;
  Counts counts;
};

struct Effects {
  std::string title;  // "at order 5", or "over all the orders"
  std::vector<ValuesLine> lines{};
  std::vector<Cut> cuts{};
};

class ValueCounts {
 public:
  // `room` is how many more values may be counted, here and elsewhere.
  void add(const Record& job, const Gist& gist, bool by_order, u64& room);

  // A table for each order, or for all together, of the parameters whose values differ in their
  // counts. `flags` pick the sweep's jobs.
  std::vector<Effects> effects(std::size_t most_lines_each, const Words& flags) const;
  // A sentence for the parameters that do not.
  Words remarks() const;

 private:
  struct Parameter {
    bool is_even() const;
    std::vector<ValuesLine> lines(std::size_t most_parts) const;

    std::string key;
    std::map<Value, Counts> by_value{};
    bool has_too_many = false;
  };
  struct Slice {
    Counts all;
    std::vector<Parameter> parameters;
  };
  std::map<u64, Slice> by_order_;  // 0 for all together
};

}  // namespace loshu::host

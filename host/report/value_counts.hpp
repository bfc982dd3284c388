// Which values of a sweep's parameters matter: the counts of its jobs, by each value.
#pragma once

#include "experiments/tally.hpp"
#include "report/commands.hpp"

namespace loshu::host {

// What a sweep's tables need to know of their place in the report.
struct SweepContext {
  // The flags with which `query` counts the sweep's jobs by these keys.
  Words grouped_by(const std::string& keys) const {
    return flags + Words{"--group-by", (shares_name ? "label,method," : "") + keys};
  }

  Words flags;
  bool shares_name = false;   // so `flags` pick another family's jobs too
  Properties never_tested{};  // in its whole experiment, which is said once
};

// Some values of a parameter, which each have these counts.
struct ValuesLine {
  Words cells() const;
  static Words headings() {
    return {"parameter", "value", "jobs", "pass", "fail", "properties; other jobs"};
  }

  std::string parameter, values;
  Counts counts;
  std::string rest;
};

struct Effects {
  std::string title;  // "at order 5", or "over all the orders"
  std::vector<ValuesLine> lines{};
  std::vector<Cut> cuts{};
};

class ValueCounts {
 public:
  static constexpr u64 all_orders = 0;

  // `table` is the job's order, all_orders, or nothing if its order is not counted. `room` is how
  // many more values may be counted, here and elsewhere.
  void add(const Record& job, const Gist& gist, std::optional<u64> table, u64& room);

  // The tables, of the parameters whose values differ in their counts.
  Listing<Effects> effects(std::size_t most_lines_each, const SweepContext& context) const;
  // A sentence for the parameters that do not.
  Words remarks() const;

 private:
  struct Parameter {
    bool is_even() const;
    std::vector<ValuesLine> lines(std::size_t most_parts, Properties never_tested) const;

    std::string key;
    std::map<Value, Counts> by_value{};
    bool has_too_many = false;
  };
  struct Slice {
    Counts all;
    std::vector<Parameter> parameters;
  };
  std::map<u64, Slice> by_order_;
  bool has_uncounted_orders_ = false;
};

}  // namespace loshu::host

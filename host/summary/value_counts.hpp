// Which values of a sweep's parameters matter: the counts of its jobs, for each value.
#pragma once

#include "results/statistics.hpp"
#include "summary/excerpt.hpp"

namespace loshu::host {

// What a sweep's tables need from the rest of the report.
struct SweepContext {
  // The flags with which `query` counts the sweep's jobs by these keys.
  Strings grouped_by(const std::string& keys) const {
    return flags + Strings{"--group-by", (shares_name ? "label,method," : "") + keys};
  }

  Strings flags;              // with which `query` picks this sweep
  bool shares_name = false;   // `flags` pick another sweep's jobs too
  Properties never_tested{};  // in the whole experiment; the report says so once
};

// One row: some values of a parameter, each of which has these counts.
struct ValueTableRow {
  Strings cells() const;
  static Strings headings() {
    return {"parameter", "value", "jobs", "pass", "fail", "properties; other jobs"};
  }

  std::string parameter, values;
  JobCounts counts;
  std::string rest;  // the last column, in words
};

struct ValueTable {
  std::string title;  // "at order 5", or "over all the orders"
  std::vector<ValueTableRow> lines{};
  std::vector<Omission> omissions{};
};

// Counts one sweep's jobs by order, parameter and value.
class ValueCounts {
 public:
  static constexpr u64 all_orders = 0;

  // `table` is the job's order, or all_orders if orders are pooled, or nothing if this order is not
  // counted. `room` is how many more values may be stored; this call reduces it.
  void add(const Record& job, const JobStats& stats, std::optional<u64> table, u64& room);

  // A table for each order, of the parameters whose values differ in their counts.
  Excerpt<ValueTable> effects(std::size_t max_lines_each, const SweepContext& context) const;
  // Sentences about the other parameters: those that are fixed, or make no difference.
  Strings remarks() const;

 private:
  struct Parameter {
    bool has_no_effect() const;
    std::vector<ValueTableRow> lines(std::size_t max_parts, Properties never_tested) const;

    std::string key;
    std::map<Value, JobCounts> by_value{};
    bool has_too_many = false;
  };
  struct Slice {
    JobCounts all;
    std::vector<Parameter> parameters;
  };
  std::map<u64, Slice> by_order_;
  bool has_uncounted_orders_ = false;
};

}  // namespace loshu::host

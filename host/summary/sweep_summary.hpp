// The variants of an experiment that share a method and a label.
#pragma once

#include "summary/value_counts.hpp"
#include "summary/variant_summary.hpp"

#include <set>

namespace loshu::host {

struct OutcomeCounts {
  void add(const GroupStats& stats);
  bool operator==(const OutcomeCounts&) const = default;

  u64 jobs = 0, passed = 0, distinct = 0, wrong = 0, faults = 0, unsupported = 0;
};

struct SweepSummary {
  struct AlikeShapes {
    Shapes shapes;
    OutcomeCounts at_each;
  };
  struct PropertyTotals {
    u64 squares = 0, distinct = 0, untested = 0;
    Shapes shapes{};  // at which some square has it
  };
  static constexpr std::size_t max_shape_groups = 40;

  // Findings are the counts by shape, property and value. With fewer variants a row for each says
  // as much, and add_shape is not called.
  bool has_findings() const { return variant_count >= 3; }
  // Whether it gets a row for each variant, in place of its tables of properties and values. A
  // small sweep does, unless all its variants have the same results.
  bool is_listed() const;
  const std::string& name() const { return label ? *label : method; }
  // Call it with the smallest shape first.
  void add_shape(Shape shape, const GroupStats& stats);

  std::string method;
  std::optional<std::string> label;
  Variants variants;  // those that are tracked
  u64 variant_count = 0;
  std::set<Status> statuses;
  bool shares_name = false;  // its name is also the method or label of another sweep

  u64 shape_count = 0;
  OutcomeCounts totals;
  std::vector<AlikeShapes> shape_groups;  // those with equal counts; it stops at max_shape_groups
  std::map<Property, PropertyTotals> properties;
  ValueCounts values;
};

}  // namespace loshu::host

// The variants of an experiment that share a method and a label. With three or more, they get
// findings, which lead the report.
#pragma once

#include "summary/value_counts.hpp"

namespace loshu::host {

// A sweep's counts at one order, or at several orders that have the same counts.
struct Findings {
  struct Line {
    std::string what, jobs, distinct{};
    bool is_property = false;
  };
  // Table rows: how many passed, had each property, failed and were unsupported.
  std::vector<Line> lines() const;
  // "order 5", or "orders 5, 7, at each"
  std::string where() const;

  std::vector<u64> orders;
  GroupStats stats;
  Properties never_tested{};  // as in SweepContext
};

class SweepSummary {
 public:
  bool has_findings() const { return variant_count >= 3; }
  // "knight (uniform-step), in 8 variants"
  std::string title() const;

  // Call it with rising orders. Orders with equal counts may share their findings.
  void add_order(u64 order, const GroupStats& stats, bool merge_equal_orders);
  Excerpt<Findings> findings(std::size_t limit) const;
  // Tables of the counts for each value of each parameter.
  Excerpt<ValueTable> effects(std::size_t max_lines_each) const {
    return values.effects(max_lines_each, context);
  }

  std::string method;
  std::optional<std::string> label;
  SweepContext context;
  u64 variant_count = 0;
  ValueCounts values;

 private:
  std::vector<Findings> findings_;
  u64 order_count_ = 0;
};

}  // namespace loshu::host

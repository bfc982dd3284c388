// The variants of an experiment that share a method and a label. With three or more, they are a
// sweep, and its findings lead the report.
#pragma once

#include "report/value_counts.hpp"

namespace loshu::host {

// What was found at each of some orders.
struct Findings {
  struct Line {
    std::string what, jobs, distinct{};
    bool is_property = false;
  };
  // How many passed, had each property, failed and were unsupported.
  std::vector<Line> lines() const;
  // "order 5", or "orders 5, 7, at each"
  std::string where() const;

  std::vector<u64> orders;
  Tally tally;
  Properties never_tested{};  // as in SweepContext
};

class FamilySummary {
 public:
  bool is_sweep() const { return variant_count >= 3; }
  // "knight (uniform-step), in 8 variants"
  std::string title() const;

  // By rising order. If `merges`, orders with the same tally share their findings.
  void add_order(u64 order, const Tally& tally, bool merges);
  Listing<Findings> findings(std::size_t most) const;
  Listing<Effects> effects(std::size_t most_lines_each) const {
    return values.effects(most_lines_each, context);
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

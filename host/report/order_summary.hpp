// The jobs of one order, side by side: which is fastest, and how their squares are related.
#pragma once

#include "report/kinship.hpp"
#include "report/variant_summary.hpp"

namespace loshu::host {

struct OrderSummary {
  // All of the order's rows. Only those whose variant has a name are kept.
  explicit OrderSummary(std::span<const Row> rows);

  // For a job that is ranked.
  const Times& raced(const Row& job) const;
  double ratio_to_fastest(const Row& job) const;
  Words timing_headings() const;
  Words timing_cells(const Row& job) const;

  // Who won, or why nobody did. Empty with fewer than two to compare.
  std::string describe_speed() const;
  const Row* winner() const;
  std::string describe_winner() const;  // if there is one
  std::string describe_threads() const;

  NamedSquares squares() const;  // that passed

  u64 order;
  Rows jobs;                // but for the unsupported; those that passed come first
  Rows ranked;              // those that passed and have a time, fastest first
  bool by_building = true;  // if any lacks that time, all are ranked by their whole times
  bool is_repeated = false;
};

// How many threads some jobs ran on.
class ThreadCounts {
 public:
  void add(const Timing& timing);
  // "on 2 threads", or empty if no job says.
  std::string describe() const;

 private:
  unsigned least_ = ~0U, most_ = 0;
};

}  // namespace loshu::host

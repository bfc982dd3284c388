// The jobs of one order, side by side: which is fastest, and how their squares are related.
#pragma once

#include "summary/kinship.hpp"
#include "summary/variant_summary.hpp"

namespace loshu::host {

struct OrderSummary {
  // Takes all the jobs of one order, and keeps those whose variants are tracked.
  explicit OrderSummary(std::span<const JobSummary> rows);

  // A ranked job's build time, divided by the fastest one's.
  double ratio_to_fastest(const JobSummary& job) const;
  // The headings of the table of times, and a ranked job's row in it.
  Strings timing_headings() const;
  Strings timing_cells(const JobSummary& job) const;

  // Who won, or why nobody did. Empty with fewer than two to compare.
  std::string describe_speed() const;
  // Null unless one job is clearly the fastest.
  const JobSummary* winner() const;
  std::string describe_winner() const;  // call it only if there is one
  std::string describe_threads() const;

  NamedSquares squares() const;  // those that passed

  u64 order;
  JobSummaries jobs;    // all but the unsupported; those that passed come first
  JobSummaries ranked;  // those that passed and have a time, fastest first
  bool is_repeated = false;
};

// The range of the thread counts that some jobs ran on.
class ThreadCounts {
 public:
  void add(const Timing& timing);
  // "on 2 threads", or empty if no job says.
  std::string describe() const;

 private:
  unsigned least_ = ~0U, most_ = 0;
};

}  // namespace loshu::host

// The jobs of one order, side by side: which is fastest, and how their squares differ.
#pragma once

#include "model/diagram.hpp"
#include "model/record.hpp"
#include "report/kinship.hpp"

namespace loshu::host {

using Jobs = std::vector<const Record*>;

struct OrderSummary {
  u64 order = 0;
  Jobs all_jobs{};
  Jobs jobs{};              // but for the unsupported
  Jobs ranked{};            // those that passed, fastest first
  bool by_building = true;  // if any lacks that time, all are ranked by their whole times

  // For a job that is ranked.
  const Times& raced(const Record& job) const;
  double ratio_to_fastest(const Record& job) const;
  Words timing_headings() const;
  Words timing_cells(const Record& job) const;

  // Who won, or why nobody did. Empty with fewer than two to compare.
  std::string describe_speed() const;
  const Record* winner() const;
  std::string describe_winner() const;  // if there is one

  NamedSquares squares() const;  // that passed
  // When there are just two squares, whole and not equal: both, with the cells that differ marked.
  std::vector<Diagram> differences() const;
};

// "on 2 threads", for those of the jobs that say; or else empty.
std::string describe_threads(const Jobs& jobs);

// "20 of 100 cells differ", for OrderSummary::differences.
std::string describe_differences(const std::vector<Diagram>& pair);

}  // namespace loshu::host

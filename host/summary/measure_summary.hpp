// What one measure gave in one experiment, by method and shape.
#pragma once

#include "results/distribution.hpp"
#include "summary/sweep_summary.hpp"

#include <deque>

namespace loshu::host {

class MeasureSummary {
 public:
  // Of the squares that passed.
  struct AtShape {
    Distribution values;
    std::optional<Status> missing;  // why some have none
  };
  // One variant, or a sweep of too many to list.
  struct Series {
    std::string name;
    bool is_sweep = false;
    std::map<Shape, AtShape> by_shape{};
  };
  static constexpr std::size_t max_series = 100;

  explicit MeasureSummary(std::string measure) : name(std::move(measure)) {}

  // Give it every record of the experiment, in turn.
  void add(const Record& job);
  // Call this after the last add. The jobs come the smallest shape first.
  void finish(JobSpan jobs, const std::vector<SweepSummary>& sweeps);

  std::string name;
  std::vector<Series> series;      // in the order of the plan
  u64 series_count = 0;            // with those past max_series
  std::set<Shape> shapes;          // at which some square passed
  bool has_long_integers = false;  // which Number::brief rounds

 private:
  std::deque<std::variant<Status, Number>> results_;  // of each record, until finish
};

}  // namespace loshu::host

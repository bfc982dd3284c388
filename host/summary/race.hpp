// The times of the jobs of one shape, side by side.
#pragma once

#include "summary/variant_summary.hpp"

namespace loshu::host {

// The range of the thread counts that some jobs ran on.
class ThreadCounts {
 public:
  void add(const Timing& timing);
  // " on 2 threads", or empty if no job says.
  std::string describe() const;

 private:
  unsigned least_ = ~0U, most_ = 0;
};

// The timed jobs of one shape.
struct Race {
  explicit Race(JobSpan jobs);

  // A job's build time, divided by the fastest one's.
  double ratio_to_fastest(const JobSummary& job) const;
  // Null unless one job is clearly the fastest.
  const JobSummary* winner() const;

  Shape shape;
  JobSummaries ranked;  // fastest first
  ThreadCounts threads;
};

}  // namespace loshu::host

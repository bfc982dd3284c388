#include "summary/race.hpp"

#include <fmt/format.h>

namespace loshu::host {

Race::Race(JobSpan jobs) : shape(jobs[0].shape) {
  for (const JobSummary& job : jobs) {
    if (job.timing == nullptr) continue;
    ranked.push_back(&job);
    threads.add(*job.timing);
  }
  std::ranges::stable_sort(ranked, {},
                           [](const JobSummary* job) { return job->timing->build.median; });
}

double Race::ratio_to_fastest(const JobSummary& job) const {
  return job.timing->build.median / ranked.front()->timing->build.median;
}

const JobSummary* Race::winner() const {
  if (ranked.size() < 2) return nullptr;
  const unsigned repeats = std::min(ranked[0]->timing->repeats, ranked[1]->timing->repeats);
  return clearly_faster(ranked[0]->timing->build, ranked[1]->timing->build, repeats) ? ranked[0]
                                                                                     : nullptr;
}

void ThreadCounts::add(const Timing& timing) {
  if (!timing.threads) return;
  least_ = std::min(least_, *timing.threads);
  most_ = std::max(most_, *timing.threads);
}

std::string ThreadCounts::describe() const {
  if (most_ == 0) return "";
  return fmt::format(" on {}{}", least_ < most_ ? fmt::format("{} to ", least_) : "",
                     pluralize(most_, "thread"));
}

}  // namespace loshu::host

#include "summary/order_summary.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu::host {

OrderSummary::OrderSummary(std::span<const JobSummary> rows) : order(rows[0].order) {
  for (const JobSummary& job : rows) {
    if (job.is_unsupported() || job.variant == nullptr) continue;
    jobs.push_back(&job);
    if (job.timing == nullptr) continue;
    ranked.push_back(&job);
    is_repeated |= job.timing->repeats > 1;
  }
  std::ranges::stable_sort(jobs, std::greater(), &JobSummary::passed);
  std::ranges::stable_sort(ranked, {},
                           [](const JobSummary* job) { return job->timing->build.median; });
}

double OrderSummary::ratio_to_fastest(const JobSummary& job) const {
  return job.timing->build.median / ranked.front()->timing->build.median;
}

Strings OrderSummary::timing_headings() const {
  Strings headings{"ratio", "build"};
  if (is_repeated) headings.insert(headings.end(), {"minimum", "spread"});
  headings.insert(headings.end(), {"total", "memory"});
  return headings;
}

Strings OrderSummary::timing_cells(const JobSummary& job) const {
  const Times& times = job.timing->build;
  Strings cells{fmt::format("{:.2f}x", ratio_to_fastest(job)), format_seconds(times.median)};
  if (is_repeated)
    for (const double seconds : {times.least, times.spread})
      cells.push_back(job.timing->repeats > 1 ? format_seconds(seconds) : "-");
  cells.push_back(format_seconds(job.timing->wall.median));
  cells.push_back(format_bytes(static_cast<double>(job.timing->peak_bytes)));
  return cells;
}

const JobSummary* OrderSummary::winner() const {
  if (ranked.size() < 2) return nullptr;
  const unsigned repeats = std::min(ranked[0]->timing->repeats, ranked[1]->timing->repeats);
  return clearly_faster(ranked[0]->timing->build, ranked[1]->timing->build, repeats) ? ranked[0]
                                                                                     : nullptr;
}

std::string OrderSummary::describe_winner() const {
  const auto& note = ranked[0]->timing->note;
  return ranked[0]->variant->name + " is fastest to build" + (note ? " (" + *note + ")" : "");
}

std::string OrderSummary::describe_speed() const {
  if (ranked.size() < 2 || !is_repeated) return "";
  const unsigned repeats = ranked[0]->timing->repeats;
  const std::string& second = ranked[1]->variant->name;
  if (repeats < 3) return "no winner is named with fewer than 3 repeats";
  if (winner() == nullptr)
    return fmt::format(
        "no clear winner in {} repeats: {} leads {} by {:.2f}x, but that could be chance", repeats,
        ranked[0]->variant->name, second, ratio_to_fastest(*ranked[1]));
  return fmt::format("{}, {:.2f}x as fast as {} over {} repeats", describe_winner(),
                     ratio_to_fastest(*ranked[1]), second, repeats);
}

std::string OrderSummary::describe_threads() const {
  ThreadCounts counts;
  for (const JobSummary* job : ranked) counts.add(*job->timing);
  return counts.describe();
}

NamedSquares OrderSummary::squares() const {
  NamedSquares passed;
  for (const JobSummary* job : jobs)
    if (job->passed()) passed.push_back({job->variant->name, job->digests});
  return passed;
}

void ThreadCounts::add(const Timing& timing) {
  if (!timing.threads) return;
  least_ = std::min(least_, *timing.threads);
  most_ = std::max(most_, *timing.threads);
}

std::string ThreadCounts::describe() const {
  if (most_ == 0) return "";
  return fmt::format("on {}{}", least_ < most_ ? fmt::format("{} to ", least_) : "",
                     pluralize(most_, "thread"));
}

}  // namespace loshu::host

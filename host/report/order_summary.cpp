#include "report/order_summary.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu::host {

OrderSummary::OrderSummary(std::span<const Row> rows) : order(rows[0].order) {
  for (const Row& job : rows) {
    if (job.declined() || job.variant == nullptr) continue;
    jobs.push_back(&job);
    if (job.timing == nullptr) continue;
    ranked.push_back(&job);
    by_building &= job.timing->build.has_value();
    is_repeated |= job.timing->repeats > 1;
  }
  std::ranges::stable_sort(jobs, std::greater(), &Row::passed);
  std::ranges::stable_sort(ranked, {}, [&](const Row* job) { return raced(*job).median; });
}

const Times& OrderSummary::raced(const Row& job) const {
  return by_building ? *job.timing->build : job.timing->wall;
}

double OrderSummary::ratio_to_fastest(const Row& job) const {
  return raced(job).median / raced(*ranked.front()).median;
}

Words OrderSummary::timing_headings() const {
  Words headings{"ratio", by_building ? "build" : "total"};
  if (is_repeated) headings.insert(headings.end(), {"minimum", "spread"});
  headings.insert(headings.end(), {by_building ? "total" : "cells/s", "memory"});
  return headings;
}

Words OrderSummary::timing_cells(const Row& job) const {
  const Times& times = raced(job);
  const double total = job.timing->wall.median;
  Words cells{fmt::format("{:.2f}x", ratio_to_fastest(job)), format_seconds(times.median)};
  if (is_repeated)
    for (const double seconds : {times.least, times.spread})
      cells.push_back(job.timing->repeats > 1 ? format_seconds(seconds) : "-");
  cells.push_back(by_building ? format_seconds(total)
                              : format_rate(static_cast<double>(order * order) / total));
  cells.push_back(format_bytes(static_cast<double>(job.timing->peak_bytes)));
  return cells;
}

const Row* OrderSummary::winner() const {
  if (ranked.size() < 2) return nullptr;
  const unsigned repeats = std::min(ranked[0]->timing->repeats, ranked[1]->timing->repeats);
  return clearly_faster(raced(*ranked[0]), raced(*ranked[1]), repeats) ? ranked[0] : nullptr;
}

std::string OrderSummary::describe_winner() const {
  return ranked[0]->variant->name +
         (by_building ? " is fastest to build" : " is fastest to build and verify");
}

std::string OrderSummary::describe_speed() const {
  if (ranked.size() < 2 || ranked[0]->timing->repeats < 3) return "";
  const std::string& second = ranked[1]->variant->name;
  if (winner() == nullptr)
    return fmt::format("no clear winner: {} and {} are within the noise", ranked[0]->variant->name,
                       second);
  return fmt::format("{}, {:.2f}x as fast as {}", describe_winner(), ratio_to_fastest(*ranked[1]),
                     second);
}

std::string OrderSummary::describe_threads() const {
  ThreadCounts counts;
  for (const Row* job : ranked) counts.add(*job->timing);
  return counts.describe();
}

NamedSquares OrderSummary::squares() const {
  NamedSquares passed;
  for (const Row* job : jobs)
    if (job->passed()) passed.push_back({job->variant->name, job->digests});
  return passed;
}

void ThreadCounts::add(const Timing& timing) {
  if (!timing.build) return;
  least_ = std::min(least_, timing.build->threads);
  most_ = std::max(most_, timing.build->threads);
}

std::string ThreadCounts::describe() const {
  if (most_ == 0) return "";
  return fmt::format("on {}{}", least_ < most_ ? fmt::format("{} to ", least_) : "",
                     counted(most_, "thread"));
}

}  // namespace loshu::host

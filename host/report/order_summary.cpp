#include "report/order_summary.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

#include <set>

namespace loshu::host {

const Times& OrderSummary::raced(const Record& job) const {
  return by_building ? *job.timing->build : job.timing->wall;
}

double OrderSummary::ratio_to_fastest(const Record& job) const {
  return raced(job).median / raced(*ranked.front()).median;
}

Words OrderSummary::timing_headings() const {
  return {"ratio",  by_building ? "build" : "total",   "minimum",
          "spread", by_building ? "total" : "cells/s", "memory"};
}

Words OrderSummary::timing_cells(const Record& job) const {
  const Times& times = raced(job);
  const bool repeated = job.timing->repeats > 1;
  return {
      fmt::format("{:.2f}x", ratio_to_fastest(job)),
      format_seconds(times.median),
      repeated ? format_seconds(times.least) : "-",
      repeated ? format_seconds(times.spread) : "-",
      by_building ? format_seconds(job.timing->wall.median) : format_rate(job.cells_per_second()),
      format_bytes(static_cast<double>(job.timing->peak_bytes))};
}

const Record* OrderSummary::winner() const {
  if (ranked.size() < 2) return nullptr;
  const unsigned repeats = std::min(ranked[0]->timing->repeats, ranked[1]->timing->repeats);
  return clearly_faster(raced(*ranked[0]), raced(*ranked[1]), repeats) ? ranked[0] : nullptr;
}

std::string OrderSummary::describe_winner() const {
  return ranked[0]->name +
         (by_building ? " is fastest to build" : " is fastest to build and verify");
}

std::string OrderSummary::describe_speed() const {
  if (ranked.size() < 2 || ranked[0]->timing->repeats < 3) return "";
  if (winner() == nullptr)
    return fmt::format("no clear winner: {} and {} are within the noise", ranked[0]->name,
                       ranked[1]->name);
  return fmt::format("{}, {:.2f}x as fast as {}", describe_winner(), ratio_to_fastest(*ranked[1]),
                     ranked[1]->name);
}

NamedSquares OrderSummary::squares() const {
  NamedSquares passed;
  for (const Record* job : jobs)
    if (job->passed() && job->verdict) passed.push_back({job->name, &*job->verdict});
  return passed;
}

std::vector<Diagram> OrderSummary::differences() const {
  std::vector<Diagram> pair;
  for (const Record* job : jobs)
    if (jobs.size() == 2 && job->picture && job->picture->side == order)
      pair.push_back(Diagram::of(job->name, order, job->picture->cells));
  if (pair.size() != 2 || jobs[0]->picture->cells == jobs[1]->picture->cells) return {};
  for (u64 k = 0; k < order * order; ++k)
    pair[0].cells[k].marked = pair[1].cells[k].marked =
        pair[0].cells[k].text != pair[1].cells[k].text;
  return pair;
}

std::string describe_differences(const std::vector<Diagram>& pair) {
  const auto& cells = pair[0].cells;
  return fmt::format(
      "{} of {} differ",
      fmt::group_digits(static_cast<u64>(std::ranges::count(cells, true, &Diagram::Cell::marked))),
      counted(cells.size(), "cell"));
}

std::string describe_threads(const Jobs& jobs) {
  std::set<unsigned> counts;
  for (const Record* job : jobs)
    if (job->timing && job->timing->build) counts.insert(job->timing->build->threads);
  if (counts.empty()) return "";
  return fmt::format("on {}{}", counts.size() > 1 ? fmt::format("{} to ", *counts.begin()) : "",
                     counted(*counts.rbegin(), "thread"));
}

}  // namespace loshu::host

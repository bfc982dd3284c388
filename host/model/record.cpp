#include "model/record.hpp"

#include "model/json.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {

std::string Job::key() const {
  Params sorted = choice.params;
  std::ranges::sort(sorted, {}, &Param::key);
  // As JSON, which mends bytes that are not UTF-8 just as it did in a stored record.
  return json_text(fmt::format("{},{},{},{}", escaped(experiment),
                               label ? "=" + escaped(*label) : "", order,
                               spec_from(escaped(choice.method), sorted)));
}

std::string Job::describe(const Outcome& outcome) const {
  return fmt::format("{} at order {}: {}: {}", name, order, name_of(outcome.status),
                     outcome.reason);
}

double Record::cells_per_second() const {
  return timing ? static_cast<double>(order * order) / timing->wall : 0;
}

Timing combined(const std::vector<Timing>& samples) {
  const auto sorted = [&](double Timing::*member) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), member);
    std::ranges::sort(values);
    return values;
  };
  const auto median = [](const std::vector<double>& values) {
    return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
  };
  const auto wall = sorted(&Timing::wall);
  Timing timing = std::ranges::max(samples, {}, &Timing::peak_bytes);
  timing.construct_cpu = median(sorted(&Timing::construct_cpu));
  timing.wall = median(wall);
  timing.wall_min = wall.front();
  timing.wall_spread = wall.back() - wall.front();
  timing.repeats = static_cast<unsigned>(samples.size());
  return timing;
}

bool clearly_faster(const Timing& a, const Timing& b) {
  constexpr double least_gap = 0.03;  // a few runs can agree more closely than the machine does
  return std::min(a.repeats, b.repeats) >= 3 &&
         b.wall - a.wall > std::max(a.wall_spread + b.wall_spread, least_gap * a.wall);
}

}  // namespace loshu::host

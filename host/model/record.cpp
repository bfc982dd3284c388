#include "model/record.hpp"

#include "model/json.hpp"

#include <fmt/format.h>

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

bool clearly_faster(const Timing& a, const Timing& b) {
  constexpr double least_gap = 0.03;  // a few runs can agree more closely than the machine does
  return std::min(a.repeats, b.repeats) >= 3 &&
         b.wall - a.wall > std::max(a.wall_spread + b.wall_spread, least_gap * a.wall);
}

}  // namespace loshu::host

#include "results/distribution.hpp"

#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {

const Number& Distribution::median() const {
  auto entry = counts_.begin();
  for (u64 seen = entry->second; 2 * seen < size_;) seen += (++entry)->second;
  return entry->first;
}

MissingValues::Group& MissingValues::add(const std::string& measure, const Outcome& error,
                                         const std::string& square, ShapeKinds kind) {
  Group& group = groups[{measure, error.status}];
  if (group.count == 0)
    group = {measure, short_name(square), {error.status, shortened_in_middle(error.reason, 3000)}};
  ++group.count;
  group.kinds |= kind;
  return group;
}

u64 MissingValues::faults() const {
  u64 count = 0;
  for (const auto& [key, group] : groups) count += group.first_error.is_fault() ? group.count : 0;
  return count;
}

void MissingValues::warn(const FrontEnd& front_end) const {
  for (const auto& [key, group] : groups) front_end.say("warning: " + group.describe());
}

std::string MissingValues::Group::describe() const {
  return fmt::format(
      "{} has no value for {}{}: {}", measure,
      count > 1 ? pluralize(count, noun_for(kinds)) + ", of which the first is " : "", first_square,
      first_error.describe());
}

}  // namespace loshu::host

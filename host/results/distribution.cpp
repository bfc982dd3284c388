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
                                         const std::string& square) {
  Group& group = groups[{measure, error.status}];
  if (group.count == 0) group = {0, short_name(square), shortened_in_middle(error.reason, 3000)};
  ++group.count;
  return group;
}

u64 MissingValues::faults() const {
  u64 count = 0;
  for (const auto& [key, group] : groups) count += Outcome{key.second}.is_fault() ? group.count : 0;
  return count;
}

void MissingValues::warn(const FrontEnd& front_end) const {
  for (const auto& [key, group] : groups) front_end.say("warning: " + describe(key, group));
}

std::string MissingValues::describe(const std::pair<std::string, Status>& key, const Group& group) {
  return fmt::format(
      "{} has no value for {}{}: {}: {}", key.first,
      group.count > 1 ? pluralize(group.count, "square") + ", of which the first is " : "",
      group.first, name_of(key.second), group.reason);
}

}  // namespace loshu::host

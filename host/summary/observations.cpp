#include "summary/observations.hpp"

#include "summary/order_patterns.hpp"

namespace loshu::host {

std::vector<Observation> observe_properties(std::vector<StatsAtOrder> squares,
                                            Properties never_tested) {
  std::vector<Observation> observations;
  const auto observe = [&](Property property, const std::string& where) {
    auto same = std::ranges::find(observations, where, &Observation::where);
    if (same == observations.end()) same = observations.insert(same, {{}, where});
    same->properties.emplace_back(name_of(property));
  };
  if (squares.size() > 1 && squares[0].order == 1) squares.erase(squares.begin());  // it has most
  for (const Property property :
       (Properties::all() - Properties::basic() - never_tested).members()) {
    std::vector<u64> held, untested;
    for (const StatsAtOrder& square : squares) {
      if (square.holds.has(property)) held.push_back(square.order);
      if (square.undecided.has(property)) untested.push_back(square.order);
    }
    if (!held.empty()) observe(property, describe_orders(held));
    if (!untested.empty()) observe(property, "not tested at " + describe_orders(untested));
  }
  return observations;
}

Strings describe_each(const std::vector<Observation>& observations) {
  Strings lines;
  for (const auto& [names, where] : observations) lines.push_back(join(names) + ": " + where);
  return lines;
}

std::string describe_untested(Properties untested) {
  const Strings tested = (Properties::all() - Properties::basic() - untested).names();
  if (tested.size() >= untested.names().size())
    return "not tested for " + join_in_prose(untested.names(), "or");
  Strings exceptions{"normal", "magic"};
  exceptions.insert(exceptions.end(), tested.begin(), tested.end());
  return "not tested for any property but " + join_in_prose(exceptions);
}

std::string describe_no_property(Properties never_tested) {
  if (never_tested.empty()) return "no property found beyond normal and magic";
  const bool any_tested = !never_tested.has_all(Properties::all() - Properties::basic());
  return any_tested ? "none of the properties tested for" : "properties not tested";
}

}  // namespace loshu::host

#include "summary/observations.hpp"

namespace loshu::host {

std::vector<Observation> observe_properties(std::vector<StatsAtOrder> squares,
                                            Properties never_tested) {
  std::vector<Observation> observations;
  const std::size_t order_count = squares.size();
  const auto observe = [&](Property property, const std::vector<u64>& orders, bool is_untested) {
    auto same = std::ranges::find_if(observations, [&](const Observation& one) {
      return one.orders == orders && one.is_untested == is_untested;
    });
    if (same == observations.end())
      same = observations.insert(same, {{}, orders, is_untested, orders.size() == order_count});
    same->properties.set(property, true);
  };
  if (squares.size() > 1 && squares[0].order == 1) squares.erase(squares.begin());  // it has most
  for (const Property property : (Properties::further() - never_tested).members()) {
    std::vector<u64> held, untested;
    for (const StatsAtOrder& square : squares) {
      if (square.holds.has(property)) held.push_back(square.order);
      if (square.undecided.has(property)) untested.push_back(square.order);
    }
    if (!held.empty()) observe(property, held, false);
    if (!untested.empty()) observe(property, untested, true);
  }
  std::ranges::stable_sort(observations, {}, [](const Observation& one) {
    return std::pair(one.is_untested, !one.is_everywhere);
  });
  return observations;
}

std::string describe_untested(Properties untested) {
  const Strings tested = (Properties::further() - untested).names();
  if (tested.size() >= untested.names().size())
    return "not tested for " + join_in_prose(untested.names(), "or");
  Strings exceptions{"normal", "magic"};
  exceptions.insert(exceptions.end(), tested.begin(), tested.end());
  return "not tested for any property but " + join_in_prose(exceptions);
}

}  // namespace loshu::host

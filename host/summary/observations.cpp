#include "summary/observations.hpp"

namespace loshu::host {

std::vector<Observation> observe_properties(std::vector<StatsAtShape> squares,
                                            Properties never_tested) {
  std::vector<Observation> observations;
  const std::size_t shape_count = squares.size();
  const auto observe = [&](Property property, const Shapes& shapes, bool is_untested) {
    auto same = std::ranges::find_if(observations, [&](const Observation& one) {
      return one.shapes == shapes && one.is_untested == is_untested;
    });
    if (same == observations.end())
      same = observations.insert(same, {{}, shapes, is_untested, shapes.size() == shape_count});
    same->properties.set(property, true);
  };
  if (squares.size() > 1)  // order 1 has most properties trivially
    std::erase_if(squares, [](const StatsAtShape& one) { return one.shape.side() == 1; });
  for (const Property property :
       (Properties::all() - Properties::basic() - never_tested).members()) {
    Shapes held, untested;
    for (const StatsAtShape& square : squares) {
      if (square.holds.has(property)) held.push_back(square.shape);
      if (square.undecided.has(property)) untested.push_back(square.shape);
    }
    if (!held.empty()) observe(property, held, false);
    if (!untested.empty()) observe(property, untested, true);
  }
  std::ranges::stable_sort(observations, {}, [](const Observation& one) {
    return std::pair(one.is_untested, !one.is_everywhere);
  });
  return observations;
}

std::string describe_untested(Properties untested, Properties defined) {
  const Strings tested = (defined - Properties::basic() - untested).names();
  if (tested.size() >= untested.names().size())
    return "not tested for " + join_in_prose(untested.names(), "or");
  return "not tested for any property but " + join_in_prose(Strings{"normal", "magic"} + tested);
}

}  // namespace loshu::host

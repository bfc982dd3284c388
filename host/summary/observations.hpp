// Where a method's squares had each property, and what they were not tested for.
#pragma once

#include "results/statistics.hpp"

namespace loshu::host {

struct StatsAtShape : JobStats {
  Shape shape{};
};

// Some properties, and the shapes at which they held, or were not tested.
struct Observation {
  Properties properties;
  Shapes shapes;
  bool is_untested;
  bool is_everywhere;  // at all the shapes that were looked at
};

// Groups the properties of one method's passing squares by the shapes at which they held. The
// squares come the smallest shape first. It leaves out the basic properties, and those in
// `never_tested`. Those that held everywhere come first, and those that were not tested last.
std::vector<Observation> observe_properties(std::vector<StatsAtShape> squares,
                                            Properties never_tested);

// "not tested for bimagic or trimagic", or a shorter form. `untested` is a part of `defined`, and
// must not be empty.
std::string describe_untested(Properties untested, Properties defined);

}  // namespace loshu::host

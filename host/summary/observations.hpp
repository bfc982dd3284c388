// Where a method's squares had each property, and what they were not tested for.
#pragma once

#include "results/statistics.hpp"

namespace loshu::host {

struct StatsAtOrder : JobStats {
  u64 order = 0;
};

// Some properties, and the orders at which they held, in words.
struct Observation {
  Strings properties;
  std::string where;
};

// Groups the properties of one method's passing squares by the orders at which they held. The
// squares come by rising order. It leaves out the basic properties, and those in `never_tested`.
std::vector<Observation> observe_properties(std::vector<StatsAtOrder> squares,
                                            Properties never_tested);

// "associative, pandiagonal: odd orders from 5 to 29"
Strings describe_each(const std::vector<Observation>& observations);

// "not tested for bimagic or trimagic", or a shorter form. The set must not be empty.
std::string describe_untested(Properties untested);

// The phrase for squares that have no property beyond normal and magic.
std::string describe_no_property(Properties never_tested);

}  // namespace loshu::host

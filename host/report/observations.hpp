// Where a method's squares had each property, and what they were not tested for.
#pragma once

#include "experiments/tally.hpp"

namespace loshu::host {

struct GistAtOrder : Gist {
  u64 order = 0;
};

struct Observation {
  Words properties;
  std::string where;
};

// Of one method's squares that passed, by rising order: the properties beyond the basic five,
// grouped by where. It is left to the caller to say that those of `never_tested` were not.
std::vector<Observation> observe_properties(std::vector<GistAtOrder> squares,
                                            Properties never_tested);

// "associative, pandiagonal: odd orders from 5 to 29"
Words describe_each(const std::vector<Observation>& observations);

// "not tested for bimagic or trimagic", or the same said more briefly. There is at least one.
std::string describe_untested(Properties untested);

// What to say of squares in which nothing was observed.
std::string describe_no_property(Properties never_tested);

}  // namespace loshu::host

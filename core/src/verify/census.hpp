// A second, slower look at the values of a square that is not normal.
#pragma once

#include "verify/memory_plan.hpp"

namespace loshu {

struct Census {
  Wide least = 0, greatest = 0;
  std::optional<bool> distinct;  // unset if it cannot be told within the memory limit
  std::vector<Problem> problems;
};

Census take_census(const Square& square, const MemoryPlan& plan);

}  // namespace loshu

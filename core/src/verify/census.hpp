// A second, slower look at the values of a square that is not normal.
#pragma once

#include "verify/memory_plan.hpp"

namespace loshu {

struct Census {
  Wide least = 0, greatest = 0;
  std::optional<bool> distinct;  // unset if it cannot be told within the memory limit
  std::vector<Problem> problems;
};

// The verifier's own test of a square's values.
using NormalityTest = std::function<bool(const Square&)>;

Census take_census(const Square& square, const MemoryPlan& plan, const NormalityTest& is_normal);

}  // namespace loshu

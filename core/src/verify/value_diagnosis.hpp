// A second, slower look at the values of a square that is not normal.
#pragma once

#include "verify/memory_plan.hpp"

namespace loshu {

// The range of the values, whether they all differ, and what keeps them from being 1..n².
struct ValueDiagnosis {
  Wide least = 0, greatest = 0;
  std::optional<bool> distinct;   // unset if it cannot be told within the memory limit
  std::vector<Problem> problems;  // a few values of each kind: out of range, repeated and missing
};

// Whether a square holds each of 1..n² once.
using NormalityTest = std::function<bool(const Square&)>;

// Reads the square again, perhaps several times. If its values may be evenly spaced, `is_normal` is
// run on their ranks, which shows that they differ without sorting them.
ValueDiagnosis diagnose_values(const Square& square, const MemoryPlan& plan,
                               const NormalityTest& is_normal, const Scale& scale);

}  // namespace loshu

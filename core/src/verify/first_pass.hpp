// The one pass that every square gets. It sums the lines, digests the cells and records the values.
#pragma once

#include <loshu/verify.hpp>

#include "properties/line_probes.hpp"
#include "scan/normality.hpp"

namespace loshu {

struct FirstPassTotals {
  LineSums sums;
  u64 digest_sum = 0;    // see scan/digest.hpp
  bool in_range = true;  // every value is in 1..n²
  LineProbes probes;
};

// Reads each cell once. `normality` may be null; if not, and the result is in_range, it has been
// given every value. `frenicle` is the aspect that gives the square's Frénicle form. `probed`
// are the properties whose tests will follow.
FirstPassTotals run_first_pass(const Square& square, Aspect frenicle, NormalityCheck* normality,
                               unsigned threads, const VerifyOptions& options,
                               Properties probed = {});

}  // namespace loshu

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
  std::vector<Wide> watched_sums;  // of watched_lines
};

// Reads each cell once. `normality` may be null; if not, and the result is in_range, it has been
// given every value. The digest is taken in `orientation`. `probed` are the properties whose tests
// will follow.
FirstPassTotals run_first_pass(const Square& square, Orientation orientation,
                               NormalityCheck* normality, unsigned threads,
                               const VerifyOptions& options, Properties probed = {});

}  // namespace loshu

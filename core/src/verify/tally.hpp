// The one pass that every square gets.
#pragma once

#include <loshu/verify.hpp>

#include "verify/normality.hpp"

namespace loshu {

struct Tally {
  LineSums sums;
  u64 digest_sum = 0;  // keyed by corners.least()
  bool in_range = true;
  std::optional<Problem> unstable;  // a corner cell that came back different
};

// If `normality` is given and the square is in range, it has then seen every cell.
Tally tally(const Square& square, const Corners& corners, NormalityCheck* normality,
            unsigned threads, const VerifyOptions& options);

}  // namespace loshu

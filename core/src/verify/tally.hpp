// The one pass that every square gets.
#pragma once

#include <loshu/verify.hpp>

#include "scan/normality.hpp"

namespace loshu {

struct Tally {
  LineSums sums;
  u64 digest_sum = 0;
  bool in_range = true;
};

// If `normality` is given and the square is in range, it has then seen every cell.
Tally tally(const Square& square, Aspect frenicle, NormalityCheck* normality, unsigned threads,
            const VerifyOptions& options);

}  // namespace loshu

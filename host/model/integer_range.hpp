// The values of an integer parameter as they are written: 1..100, 0..8:2, 0..n-1, or n/2+1 alone.
#pragma once

#include <loshu/square.hpp>

#include <optional>
#include <string_view>

namespace loshu::host {

// Evenly spaced numbers. There are none if `last` is below `first`.
struct StridedRange {
  Wide first = 0, last = 0, step = 1;
  Wide count() const { return last < first ? 0 : (last - first) / step + 1; }
  bool contains(Wide value) const {
    return value >= first && value <= last && (value - first) % step == 0;
  }
};

// Its ends may depend on the order, n.
struct IntegerRange {
  // factor * n / divisor + offset, with the fraction dropped.
  struct End {
    i64 factor = 0, divisor = 1, offset = 0;
  };

  // Nothing if the text is neither a range nor a single number.
  static std::optional<IntegerRange> parse(std::string_view text);

  bool uses_order() const { return first.factor != 0 || last.factor != 0; }
  // Its numbers, with n set to this order.
  StridedRange at(u64 order) const;

  End first, last;
  i64 step = 1;
};

inline constexpr std::string_view range_examples = "1..100, 0..8:2, 0..n-1 or 1..n/2";

}  // namespace loshu::host

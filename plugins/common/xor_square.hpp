// Multimagic squares of order 2^k, after Viricel and Boyer. Each of the 2k bits of a cell less 1 is
// the parity of some bits of its row, a, and some bits of its column, b.
//
// If the 2k pairs (a, b) are independent over GF(2), no value repeats. If any t of the b's are too,
// then along a row any t bits take each pattern equally often, which fixes the sums of all powers
// up to t. The a's do the same for columns, and the a xor b's for the diagonals.
#pragma once

#include <loshu/plugin.hpp>

#include <bit>
#include <random>

namespace loshu {

struct BitMasks {
  std::vector<u64> a, b;
};

// Whether any `power` of them, 2 or 3, would still be independent with `mask` added.
inline bool stays_independent(const std::vector<u64>& masks, u64 mask, unsigned power) {
  const auto has = [&](u64 wanted) { return std::ranges::count(masks, wanted) > 0; };
  return mask != 0 && !has(mask) &&
         (power < 3 || std::ranges::none_of(masks, [&](u64 other) { return has(other ^ mask); }));
}

// Keeps each random pair that fits, and starts again when stuck. The standard fixes mt19937_64's
// output, so every machine finds the same ones. Any change here would change the squares.
inline BitMasks search_masks(u64 n, unsigned power) {
  constexpr int draws_per_attempt = 1024;
  const u64 k = std::countr_zero(n);
  for (std::mt19937_64 random(k);;) {
    BitMasks found;
    std::vector<u64> diagonal, basis;
    for (int draw = 0; draw < draws_per_attempt; ++draw) {
      const u64 a = random() & (n - 1), b = random() & (n - 1);
      if (!stays_independent(found.a, a, power) || !stays_independent(found.b, b, power) ||
          !stays_independent(diagonal, a ^ b, power))
        continue;
      u64 reduced = a * n + b;
      for (const u64 earlier : basis) reduced = std::min(reduced, reduced ^ earlier);
      if (reduced == 0) continue;
      basis.push_back(reduced);
      diagonal.push_back(a ^ b);
      found.a.push_back(a);
      found.b.push_back(b);
      if (basis.size() == 2 * k) return found;
    }
  }
}

class XorSquare {
 public:
  // The bits of `first` are flipped in every cell.
  explicit XorSquare(BitMasks masks, u64 first = 0) : masks_(std::move(masks)), first_(first) {}

  void fill(Tile tile) const {
    std::vector<u64> of_cols(tile.cols);
    for (u64 c = 0; c < tile.cols; ++c) of_cols[c] = parities(masks_.b, tile.col + c);
    for (u64 r = 0; r < tile.rows; ++r) {
      const u64 of_row = first_ ^ parities(masks_.a, tile.row + r);
      std::ranges::transform(of_cols, tile.line(r),
                             [of_row](u64 of_col) { return (of_row ^ of_col) + 1; });
    }
  }

 private:
  static u64 parities(const std::vector<u64>& masks, u64 index) {
    u64 bits = 0;
    for (std::size_t bit = 0; bit < masks.size(); ++bit)
      bits |= static_cast<u64>(std::popcount(masks[bit] & index) & 1) << bit;
    return bits;
  }

  BitMasks masks_;
  u64 first_;
};

}  // namespace loshu

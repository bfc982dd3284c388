#include "scan/fingerprint.hpp"

#include "scan/digest.hpp"

#include <array>
#include <bit>

namespace loshu {

u64 field_multiply(u64 a, u64 b) {
  constexpr u64 x_to_the_64 = 0b11011;
  u64 product = 0;
  for (; b != 0; b >>= 1) {
    product ^= a & -(b & 1);
    a = (a << 1) ^ (x_to_the_64 & -(a >> 63));
  }
  return product;
}

Fingerprint::Fingerprint(u64 cell_count, u64 seed) : cell_count_(cell_count) {
  // A key in 0..N is a root, and would make both products 0.
  for (u64 draw = 1; key_ <= cell_count; ++draw) key_ = split_mix(split_mix(seed) + draw);
}

// Let W_j(x) be the product of (x ^ v) over v < 2^j. It is additive, so
// W_{j+1}(x) = W_j(x) * (W_j(x) ^ W_j(2^j)), and an aligned block b..b+2^j-1 gives W_j(key ^ b).
// 0..N is one such block for each set bit of N + 1.
bool Fingerprint::is_normal(u64 product) const {
  const u64 count = cell_count_ + 1;
  const auto levels = static_cast<unsigned>(std::bit_width(count));
  std::array<u64, 64> at_next_power{};
  const auto w = [&](unsigned level, u64 x) {
    for (unsigned j = 0; j < level; ++j) x = field_multiply(x, x ^ at_next_power[j]);
    return x;
  };
  for (unsigned j = 0; j < levels; ++j) at_next_power[j] = w(j, u64{1} << j);

  u64 expected = 1, block = 0;
  for (unsigned j = levels; j-- > 0;) {
    if ((count >> j & 1) == 0) continue;
    expected = field_multiply(expected, w(j, key_ ^ block));
    block += u64{1} << j;
  }
  return field_multiply(product, key_) == expected;  // the key is the factor for v = 0
}

double Fingerprint::false_pass_bound() const {
  return std::min(1.0, static_cast<double>(cell_count_) / static_cast<double>(-cell_count_));
}

}  // namespace loshu

// Checks for "each of 1..N once" with no bitmap. The product of (key + value) over the cells, in
// GF(2^64), is a polynomial in the key of degree N whose roots are the values. Other values make
// another polynomial, and two such agree at fewer than N keys.
#pragma once

#include <loshu/tile.hpp>

namespace loshu {

// Multiplication in GF(2^64), modulo x^64 + x^4 + x^3 + x + 1. The kernels have SIMD versions.
u64 field_multiply(u64 a, u64 b);

// A key drawn from the seed, and the test of a product that was taken with that key.
class Fingerprint {
 public:
  Fingerprint(u64 cell_count, u64 seed);

  u64 key() const { return key_; }
  // Whether this is the product of (key ^ v) over v = 1..N. O(log² N).
  bool is_normal(u64 product) const;
  // An upper bound on the chance that other values pass is_normal.
  double false_pass_bound() const;

 private:
  u64 cell_count_;
  u64 key_ = 0;
};

}  // namespace loshu

// "Each of 1..N once", in no memory. The product of (key + value) over the cells, in GF(2^64), is a
// polynomial in the key of degree N whose roots are the values. Other values make another
// polynomial, and two such agree at fewer than N keys.
#pragma once

#include <loshu/tile.hpp>

namespace loshu {

// Modulo x^64 + x^4 + x^3 + x + 1. The plain version of the kernel's multiplication.
u64 field_multiply(u64 a, u64 b);

class Fingerprint {
 public:
  Fingerprint(u64 cell_count, u64 seed);

  u64 key() const { return key_; }
  // Whether this is the product of (key ^ v) over v = 1..N. O(log² N).
  bool is_normal(u64 product) const;
  double false_pass_bound() const;

 private:
  u64 cell_count_;
  u64 key_ = 0;
};

}  // namespace loshu

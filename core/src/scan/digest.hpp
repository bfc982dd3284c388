// The digest: a sum over the cells, so tiles and threads cannot change it. Each cell is keyed by
// its place in the Frénicle form, so all aspects have the same sum. Stored results hold
// digests: nothing here may change.
#pragma once

#include <loshu/aspect.hpp>

namespace loshu {

// SplitMix64: the index-th output of the generator seeded with 0.
constexpr u64 split_mix(u64 index) {
  u64 x = index * 0x9e37'79b9'7f4a'7c15;
  x = (x ^ (x >> 30)) * 0xbf58'476d'1ce4'e5b9;
  x = (x ^ (x >> 27)) * 0x94d0'49bb'1331'11eb;
  return x ^ (x >> 31);
}

// Not linear, or all magic squares of an order would share a sum. It multiplies 32 bits by 32,
// which every vector unit can, and does so twice, since once is linear in small values.
constexpr u64 mix(u64 x) {
  x += (x >> 32) * (x & 0xffff'ffff);
  return x + (x >> 32) * (x & 0xffff'ffff);
}

// A cell adds mix(value ^ (row key + column key)). A row's key is the sum of one for each of its
// axes.
struct DigestKeys {
  Shape shape;
  Orientation orientation;

  u64 of_row(u64 row) const {
    u64 sum = 0;
    for (unsigned axis = shape.dimensions() - 2; axis > 0; --axis, row /= shape.side())
      sum += key(axis, row % shape.side());
    return sum + key(0, row);
  }
  u64 of_col(u64 col) const { return key(shape.dimensions() - 1, col); }

 private:
  u64 key(unsigned axis, u64 index) const {
    if (orientation.is_flipped(axis)) index = shape.extent(axis) - 1 - index;
    return split_mix(shape.dimensions() * index + orientation.places[axis] + 1);
  }
};

// A tile's part of the digest's sum, without SIMD.
inline u64 digest_sum(Tile tile, DigestKeys keys) {
  std::vector<u64> col_keys(tile.cols);
  for (u64 c = 0; c < tile.cols; ++c) col_keys[c] = keys.of_col(tile.col + c);
  u64 sum = 0;
  for (u64 r = 0; r < tile.rows; ++r) {
    const u64 row_key = keys.of_row(tile.row + r);
    for (u64 c = 0; c < tile.cols; ++c) sum += mix(tile.line(r)[c] ^ (row_key + col_keys[c]));
  }
  return sum;
}

// The digest that all aspects share, from the sum over every cell.
constexpr u64 canonical_digest(Shape shape, u64 sum) {
  return split_mix(split_mix(std::max(shape.side(), shape.layer_rows())) + sum);
}

// The digest of the array as it stands. `number` is that of the aspect that gives its Frénicle
// form.
constexpr u64 oriented_digest(u64 canonical, unsigned number) {
  return split_mix(canonical + 1 + number);
}

}  // namespace loshu

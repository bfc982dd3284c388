// The definition of `digest` and `canonical_digest`. Stored results hold them, so nothing here may
// change. They are 64-bit checksums: different arrays almost never share one, but someone could
// design two that do. Each comes from a sum over the cells, so tiles and threads cannot change it.
//
// All arithmetic is modulo 2^64, and indices count from 0. Fractions are first multiplied by their
// common denominator. Let s(k) be the k-th output of SplitMix64 from seed 0 (split_mix, below), and
// h(x) = x + (x div 2^32)(x mod 2^32). For a square of order n:
//
//  1. Turn it to its Frénicle form: the rotation or reflection whose cells (0, 0), (0, 1) and
//     (1, 0) are least, compared in that order. The turn's number a is 1 if it reverses the order
//     of the rows, plus 2 if it reverses that of the columns, plus 4 if it then transposes. If
//     repeated values tie several turns, take the least sum in step 2, and then the least a.
//  2. Sum h(h(v xor (s(2i + 1) + s(2j + 2)))) over each value v at (i, j) of the turned square.
//  3. canonical_digest is c = s(s(n) + sum), and digest is s(c + 1 + a).
//
// For another shape, in d dimensions, a turn reverses some axes and then permutes them:
//
//  1. Turn it so that its least corner comes first. That corner's least neighbour goes along the
//     last axis, the next least along the axis before, and so on; but a rectangle's shorter side
//     always goes along the last. Of equal corners, take the one whose neighbours, in that order,
//     are least. Then a = 2^d r + f, where f has bit k set if axis k is reversed, and r is the
//     lexicographic rank, among permutations, of the list of the places that the axes move to.
//     Repeated values can tie very many turns. They are tried in order of f and then of r, and the
//     first with the least sum wins. Only max(8, 2^24 div the number of cells) are tried, so two
//     turns of such an array may differ in canonical_digest.
//  2. The key that is xored with the value at (x_0, x_1, ...) is the sum of s(d x_k + k + 1).
//  3. n is the longest side.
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

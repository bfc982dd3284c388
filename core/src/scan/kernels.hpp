// The loops that see every cell, compiled for each instruction set and chosen at run time.
//
// On x86-64 the sets are AVX3_DL (AVX-512), AVX2_VPCLMUL, AVX2 and SSE4. On 64-bit ARM they are
// NEON_PMULL, and NEON for a processor without the crypto extension. Any other processor gets
// portable kernels. The suffixes VPCLMUL and PMULL change only the fingerprint's carry-less
// multiplication. NEON and the portable kernels have none, so there a fingerprint is far slower
// than an exact check.
#pragma once

#include <loshu/kinship.hpp>

#include "scan/bitmap.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace loshu {

// For the rows of a tile, or for its columns: two arrays with an entry for each line.
struct LineArrays {
  const u64* keys;  // input: the line's key in the digest
  u64* sums;        // output
};

// Independent running products, which hide the latency of a multiplication.
using Products = std::array<u64, 32>;

// Where scan_tile records a tile's values: in a bitmap, in a fingerprint's products, or nowhere.
struct ValueSink {
  const Bitmap* bitmap = nullptr;  // each cell's bit is set
  Stripes stripes = 0;             // if some are given, only they may be written to
  Products* products = nullptr;    // or each (key ^ cell) is multiplied into one of these
  u64 key = 0;
};

// For each line, the sum of the hashes of its values. A value v hashes to mix(v spread xor key).
struct LineHashes {
  static constexpr u64 spread = 0x9e37'79b9, key = 0xe220'a839'7b1d'cdaf;
  using PerLine = std::array<u64, largest_kinship_order>;
  PerLine rows, cols;
};

// The hashes for four versions of the values: as they are, complemented, with their two digits in
// base n exchanged, and both.
using Relabellings = std::array<LineHashes, 4>;

// The loops for one instruction set.
struct Kernels {
  const char* name;

  // Writes the tile's row and column sums, modulo 2^64, records its values, and returns its part
  // of the digest's sum. At a cell outside 1..largest, or outside the stripes, it stops, and
  // returns nothing.
  std::optional<u64> (*scan_tile)(Tile tile, u64 largest, LineArrays rows, LineArrays cols,
                                  ValueSink sink);

  // The digest's sum over `count` cells in each row r, from column starts[r], or from column 0 if
  // `starts` is empty.
  u64 (*digest_runs)(Tile tile, std::span<const u64> starts, u64 count, const u64* row_keys,
                     const u64* col_keys);

  // The stripes that the tile's values lie in. A value out of range may add any stripe, or none.
  Stripes (*stripes_of)(Tile tile, const BitmapLayout& layout);

  // Sets the bit of each value that is in range, and lies in one of the stripes.
  void (*mark_within)(Tile tile, const Bitmap& bitmap, Stripes stripes);

  u64 (*count_bits)(std::span<const u64> words);

  // Computes the line hashes that kinship needs. The tile must be a whole normal square.
  void (*hash_lines)(Tile whole, Relabellings& hashes);
};

// The kernels that this processor can run, the fastest first.
std::vector<const Kernels*> usable_kernels();

// The kernels in use: the fastest, unless LOSHU_SIMD names another. Tests may assign to it.
const Kernels*& active_kernels();

}  // namespace loshu

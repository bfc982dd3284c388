// The loops that see every cell, compiled for each instruction set and chosen at run time.
#pragma once

#include <loshu/kinship.hpp>

#include "scan/bitmap.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace loshu {

struct Lines {
  const u64* keys;  // of the digest
  u64* sums;
};

// Independent running products, which hide the latency of a multiplication.
using Products = std::array<u64, 32>;

// Where a tile's values are recorded, if anywhere.
struct Seen {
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

// With the values as they are, complemented, with their digits exchanged, and both.
using Relabellings = std::array<LineHashes, 4>;

struct Kernels {
  const char* name;

  // Writes the tile's row and column sums, modulo 2^64, records its values, and returns its share
  // of the digest. At a cell outside 1..largest, or outside the stripes, it stops, and returns
  // nothing.
  std::optional<u64> (*scan_tile)(Tile tile, u64 largest, Lines rows, Lines cols, Seen seen);

  // The share of the digest of `count` cells in each row r, from starts[r] or else the first.
  u64 (*digest_runs)(Tile tile, std::span<const u64> starts, u64 count, const u64* row_keys,
                     const u64* col_keys);

  // Those that the tile's values lie in. A value out of range may add any one, or none.
  Stripes (*stripes_of)(Tile tile, const BitmapLayout& layout);

  // Sets the bit of each value that is in range, and lies in one of the stripes.
  void (*mark_within)(Tile tile, const Bitmap& bitmap, Stripes stripes);

  u64 (*count_bits)(std::span<const u64> words);

  // Of a whole normal square.
  void (*hash_lines)(Tile whole, Relabellings& hashes);
};

// Those that this processor can run, the fastest first.
std::vector<const Kernels*> usable_kernels();

// The fastest, unless LOSHU_SIMD names another. Tests may assign to it.
const Kernels*& active_kernels();

}  // namespace loshu

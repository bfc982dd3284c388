// Each base-n digit divides the cells into n classes, one for each of its values. Relabelling only
// renames the classes, so all that is done here ignores their names.
#include <loshu/kinship.hpp>
#include <loshu/plugin/modular.hpp>
#include <loshu/plugin/vectorized.hpp>

#include "scan/digest.hpp"

#include <utility>

namespace loshu {
namespace {

using Digits = std::vector<std::uint16_t>;  // row by row
using PerAspect = std::array<u64, aspect_count>;

// Adds a hash of the set of classes to each aspect's sum. A class is hashed as the sum of its
// places' keys. A place's key is the product of its row's and its column's, which have 32 bits so
// that vector units can multiply them.
void add_hashes(const Digits& digits, u64 n, PerAspect& sums) {
  std::vector<std::array<std::uint32_t, aspect_count>> of_rows(n), of_cols(n);
  for (u64 line = 0; line < n; ++line) {
    for (unsigned k = 0; k < aspect_count; ++k) {
      const DigestKeys keys{n, Aspect::numbered(k)};
      of_rows[line][k] = static_cast<std::uint32_t>(keys.of_row(line));
      of_cols[line][k] = static_cast<std::uint32_t>(keys.of_col(line));
    }
  }
  std::vector<PerAspect> of_classes(n);
  vectorized([&, n] {
    for (u64 i = 0; i < n; ++i) {
      for (u64 j = 0; j < n; ++j) {
        PerAspect& of_class = of_classes[digits[i * n + j]];
#pragma GCC unroll 1
        for (unsigned k = 0; k < aspect_count; ++k)
          of_class[k] += u64{of_rows[i][k]} * of_cols[j][k];
      }
    }
  });
  for (const PerAspect& of_class : of_classes)
    for (unsigned k = 0; k < aspect_count; ++k) sums[k] += split_mix(of_class[k]);
}

// Whether a cell's class alone decides the class of the cell one step away, on a torus.
bool step_permutes_classes(const Digits& digits, u64 n, u64 down, u64 across) {
  std::vector<u64> next_class(n, n);
  for (u64 i = 0; i < n; ++i) {
    for (u64 j = 0; j < n; ++j) {
      const u64 next = digits[add_mod(i, down, n) * n + add_mod(j, across, n)];
      const u64 before = std::exchange(next_class[digits[i * n + j]], next);
      if (before != n && before != next) return false;
    }
  }
  return true;
}

}  // namespace

// If every step permutes a digit's classes, they are the cosets of a subgroup of the torus. In a
// normal square the two digits' subgroups are complementary, and so both are cyclic. The cosets can
// then be numbered by a linear function.
DigitPattern DigitPattern::of(const Square& square) {
  const u64 n = square.order();
  TileBuffer buffer;
  const Tile whole = buffer.view(square, square.whole());
  Digits high(n * n), low(n * n);
  // Multiplying by this is quicker than dividing by n, and exact for so few values.
  const u64 reciprocal = (u64{1} << 32) / n + 1;
  for (u64 i = 0; i < n; ++i) {
    for (u64 j = 0; j < n; ++j) {
      const u64 value = std::min(whole.at(i, j) - 1, n * n - 1);
      const u64 quotient = value * reciprocal >> 32;
      high[i * n + j] = static_cast<std::uint16_t>(quotient);
      low[i * n + j] = static_cast<std::uint16_t>(value - quotient * n);
    }
  }

  PerAspect sums{};
  bool is_linear = true;
  for (const Digits* digits : {&high, &low}) {
    add_hashes(*digits, n, sums);
    is_linear = is_linear && step_permutes_classes(*digits, n, 1 % n, 0) &&
                step_permutes_classes(*digits, n, 0, 1 % n);
  }
  return {std::ranges::min(sums), is_linear};
}

}  // namespace loshu

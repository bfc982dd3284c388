// Each base-n digit divides the cells into n classes, one for each of its values. Relabelling only
// renames the classes, so all that is done here ignores their names.
#include <loshu/kinship.hpp>

#include "scan/digest.hpp"

#include <utility>

namespace loshu {
namespace {

using Digits = std::vector<std::uint8_t>;  // row by row
static_assert(largest_kinship_order <= 256);
using PerAspect = std::array<u64, aspect_count>;

// Adds a hash of the set of classes to each aspect's sum. A class is hashed as the sum of its
// places' keys, and a place's key is the product of its row's and its column's.
void add_hashes(const Digits& digits, u64 n, PerAspect& sums) {
  std::vector<PerAspect> of_rows(n), of_cols(n), of_classes(n);
  for (u64 line = 0; line < n; ++line) {
    for (unsigned k = 0; k < aspect_count; ++k) {
      const DigestKeys keys{n, Aspect::numbered(k)};
      of_rows[line][k] = keys.of_row(line) | 1;
      of_cols[line][k] = keys.of_col(line) | 1;
    }
  }
  for (u64 i = 0; i < n; ++i)
    for (u64 j = 0; j < n; ++j)
      for (unsigned k = 0; k < aspect_count; ++k)
        of_classes[digits[i * n + j]][k] += of_rows[i][k] * of_cols[j][k];
  for (const PerAspect& of_class : of_classes)
    for (unsigned k = 0; k < aspect_count; ++k) sums[k] += split_mix(of_class[k]);
}

// Whether a cell's class alone decides the class of the cell one step away, on a torus.
bool step_permutes_classes(const Digits& digits, u64 n, u64 down, u64 across) {
  std::vector<std::optional<std::uint8_t>> next_class(n);
  for (u64 i = 0; i < n; ++i) {
    for (u64 j = 0; j < n; ++j) {
      const std::uint8_t next = digits[(i + down) % n * n + (j + across) % n];
      if (std::exchange(next_class[digits[i * n + j]], next).value_or(next) != next) return false;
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
  const auto base = static_cast<std::uint32_t>(n);
  for (u64 i = 0; i < n; ++i) {
    for (u64 j = 0; j < n; ++j) {
      const auto value = static_cast<std::uint32_t>(std::min(whole.at(i, j) - 1, n * n - 1));
      high[i * n + j] = static_cast<std::uint8_t>(value / base);
      low[i * n + j] = static_cast<std::uint8_t>(value % base);
    }
  }

  PerAspect sums{};
  bool is_linear = true;
  for (const Digits* digits : {&high, &low}) {
    add_hashes(*digits, n, sums);
    is_linear = is_linear && step_permutes_classes(*digits, n, 1, 0) &&
                step_permutes_classes(*digits, n, 0, 1);
  }
  return {std::ranges::min(sums), is_linear};
}

}  // namespace loshu

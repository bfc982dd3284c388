// The definition of the kinship digests of a normal square of order n. Stored results hold them, so
// nothing here may change them. No relation needs a search, as each has a digest that its own moves
// cannot change. The functions s and h, and the arithmetic, are those of scan/digest.hpp.
//
// torus_digest: Shift the rows and columns cyclically, so that 1 is at the top left. Of the eight
//   rotations and reflections so shifted, take the one with the least cell (0, 1), and then the
//   least cell (1, 0). Sum h(h(v xor (s(2i + 1) + s(2j + 2)))) over each value v at (i, j). The
//   digest is s(s(n) + sum).
//
// lines_digest: Two squares are so related exactly when they have the same sets of values as their
//   rows and columns. A value v has the hash h(h((2654435769 v) xor s(1))), and a line has s of the
//   sum of its values' hashes. Let R be the sum of the rows' hashes, and C of the columns'. The
//   digest is s(s(n) + s(R) + s(C)).
//
// family_digest: The least lines_digest of four squares: this one, its complement, which has
//   n² + 1 - v for each v, and both of those with the two base-n digits of each v - 1 exchanged.
#include "verify/kinship.hpp"

#include <loshu/plugin/modular.hpp>

#include "scan/digest.hpp"
#include "scan/kernels.hpp"

namespace loshu {
namespace {

Place place_of_one(Tile square) {
  for (u64 i = 0; i < square.rows; ++i) {
    const u64* line = square.line(i);
    if (const u64* one = std::find(line, line + square.cols, 1); one != line + square.cols)
      return {i, static_cast<u64>(one - line)};
  }
  return {};
}

// The canonical digest's formula, for the square as seen with its 1 at the top left, the least
// neighbour of the 1 to its right, and the lesser of the two in the other direction below it.
u64 torus_digest(Tile square) {
  const u64 n = square.rows;
  const auto [row, col] = place_of_one(square);
  const u64 up = square.at(sub_mod(row, 1, n), col), down = square.at(add_mod(row, 1, n), col);
  const u64 left = square.at(row, sub_mod(col, 1, n)), right = square.at(row, add_mod(col, 1, n));
  const DigestKeys keys{n, Aspect{.transpose = std::min(up, down) < std::min(left, right)}};
  LineHashes::PerLine of_rows, of_cols;
  for (u64 k = 0; k < n; ++k) {
    of_rows[k] = keys.of_row(up < down ? sub_mod(row, k, n) : sub_mod(k, row, n));
    of_cols[k] = keys.of_col(left < right ? sub_mod(col, k, n) : sub_mod(k, col, n));
  }
  return canonical_digest(
      n, active_kernels()->digest_runs(square, {}, n, of_rows.data(), of_cols.data()));
}

// A cell is where its row and column meet, so the sets in the lines fix all but their order. Sums
// of hashes forget order: within a line, among the rows, among the columns, and between the two.
u64 lines_digest(u64 n, const LineHashes& hashes) {
  u64 rows = 0, cols = 0;
  for (u64 k = 0; k < n; ++k) {
    rows += split_mix(hashes.rows[k]);
    cols += split_mix(hashes.cols[k]);
  }
  return canonical_digest(n, split_mix(rows) + split_mix(cols));
}

// The coefficients, if both digits of each value are linear in the row and column, modulo n. Three
// cells fix the six coefficients, and most squares then fail in their first row.
std::optional<LinearCoefficients> linear_form(Tile square) {
  const u64 n = square.rows, next = 1 % n;
  const u64 corner = square.at(0, 0) - 1, below = square.at(next, 0) - 1,
            beside = square.at(0, next) - 1;
  const u64 c = corner / n % n, f = corner % n;
  const u64 a = sub_mod(below / n % n, c, n), b = sub_mod(beside / n % n, c, n);
  const u64 d = sub_mod(below % n, f, n), e = sub_mod(beside % n, f, n);
  // In 16 bits, which tell all the values apart, the loop over a row takes many cells at once.
  using Digit = std::int16_t;
  const auto base = static_cast<Digit>(n);
  const auto sum = [base](Digit x, Digit y) { return Digit(x + y >= base ? x + y - base : x + y); };
  std::array<Digit, largest_kinship_order> high, low;
  high[0] = Digit(c);
  low[0] = Digit(f);
  for (u64 j = 1; j < n; ++j) {
    high[j] = sum(high[j - 1], Digit(b));
    low[j] = sum(low[j - 1], Digit(e));
  }
  for (u64 i = 0; i < n; ++i) {
    const u64* line = square.line(i);
    std::uint16_t wrong = 0;
    for (u64 j = 0; j < n; ++j) {
      wrong |= std::uint16_t(line[j] ^ (base * high[j] + low[j] + 1));
      high[j] = sum(high[j], Digit(a));
      low[j] = sum(low[j], Digit(d));
    }
    if (wrong != 0) return std::nullopt;
  }
  return LinearCoefficients{a, b, c, d, e, f};
}

}  // namespace

std::string_view name_of(Relation relation) {
  constexpr std::array<std::string_view, 6> names{"identical", "aspect", "torus",
                                                  "lines",     "family", "digits"};
  return names.at(static_cast<std::size_t>(relation));
}

Kinship kinship_of(const Square& square) {
  // Allocating would cost as much as the hashing, so the buffer is reused. It is moved out while in
  // use, in case the square's fill calls this function too.
  thread_local TileBuffer spare;
  TileBuffer buffer = std::exchange(spare, {});
  const Tile whole = buffer.view(square, square.whole());

  Relabellings hashes;
  active_kernels()->hash_lines(whole, hashes);
  const auto digest_of = [&](const LineHashes& one) { return lines_digest(whole.rows, one); };
  const u64 lines = digest_of(hashes[0]);
  const Kinship kinship{
      torus_digest(whole), lines,
      std::min({lines, digest_of(hashes[1]), digest_of(hashes[2]), digest_of(hashes[3])}),
      linear_form(whole)};
  spare = std::move(buffer);
  return kinship;
}

}  // namespace loshu

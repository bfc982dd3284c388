// Properties of the cells' factors. The verdict alone rules them out for a normal square.
#include "properties/conditions.hpp"
#include "properties/tile_test.hpp"

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <bit>

namespace loshu {
namespace {

__extension__ using UnsignedWide = unsigned __int128;
using Product = boost::multiprecision::cpp_int;

u64 product_mod(u64 a, u64 b, u64 modulus) {
  return static_cast<u64>(UnsignedWide{a} * b % modulus);
}

u64 power_mod(u64 base, u64 exponent, u64 modulus) {
  u64 power = 1;
  for (; exponent > 0; exponent /= 2, base = product_mod(base, base, modulus))
    if (exponent % 2 == 1) power = product_mod(power, base, modulus);
  return power;
}

// Miller and Rabin's test, for n from 2. No composite below 2^64 passes it for all of these bases
// (Sorenson and Webster, 2017).
bool is_prime(u64 n) {
  constexpr std::array<u64, 12> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  const int twos = std::countr_zero(n - 1);
  return std::ranges::all_of(bases, [&](u64 base) {
    if (n % base == 0) return n == base;
    u64 power = power_mod(base, (n - 1) >> twos, n);
    if (power == 1) return true;
    for (int k = 1; k < twos && power != n - 1; ++k) power = product_mod(power, power, n);
    return power == n - 1;
  });
}

// Multiplies each half separately, so that the long multiplications are few.
Product product_of(std::span<const Wide> values) {
  if (values.size() == 1) return values.front();
  const std::size_t half = values.size() / 2;
  return product_of(values.first(half)) * product_of(values.subspan(half));
}

std::vector<Wide> row_of(const Square& square, u64 row, TileBuffer& buffer) {
  const Tile tile = buffer.view(square, {row, 0, 1, square.order()});
  std::vector<Wide> values(tile.cols);
  std::transform(tile.cells, tile.cells + tile.cols, values.begin(),
                 [&](u64 bits) { return square.value_of(bits); });
  return values;
}

}  // namespace

std::string first_row_product(const Square& square, const Scale& scale) {
  TileBuffer buffer;
  const Product product = product_of(row_of(square, 0, buffer));
  if (scale.is_whole()) return product.str();
  const Product divisor = product_of(std::vector<Wide>(square.order(), scale.denominator));
  return boost::multiprecision::cpp_rational(product, divisor).str();
}

Counterexample test_multiplicative(const TestContext& context) {
  // By Bertrand's postulate some prime lies between n²/2 and n², and it divides just one row.
  if (context.verdict.holds.has(Property::normal)) return context.why("no normal square is");
  const auto rows = context.probes.of(line_sets::rows);
  for (u64 i = 1; i < rows.size(); ++i)
    if (rows[i].odd_product != rows[0].odd_product)
      return context.why("row {} and row 1 have different products", i + 1);
  if (!rows.empty() && rows[0].odd_product == 0) return "row 1 holds 0";

  const u64 n = context.order();
  const Audited square(context.square, context.audit);
  const AspectView transposed(square, {.transpose = true});
  TileBuffer buffer;
  std::optional<Product> product;
  Counterexample found;
  const auto test = [&](const std::vector<Wide>& values, const std::string& line) {
    if (found) return;
    const Product own = product_of(values);
    if (!product) product = own;
    if (own != *product) found = line + " and row 1 have different products";
    if (*product == 0) found = "row 1 holds 0";
  };
  std::vector<Wide> diagonal, antidiagonal;
  for (u64 i = 0; i < n; ++i) {
    const auto row = row_of(square, i, buffer);
    test(row, fmt::format("row {}", i + 1));
    diagonal.push_back(row[i]);
    antidiagonal.push_back(row[n - 1 - i]);
  }
  for (u64 j = 0; j < n; ++j) test(row_of(transposed, j, buffer), fmt::format("column {}", j + 1));
  test(diagonal, "the diagonal");
  test(antidiagonal, "the antidiagonal");
  return found;
}

bool is_prime_value(Wide value) { return value >= 2 && is_prime(static_cast<u64>(value)); }

Counterexample test_prime(const TestContext& context) {
  if (!context.verdict.scale.is_whole()) return "its values are not all whole";
  if (context.verdict.least < 2) return context.why("it holds {}", context.verdict.least);
  const auto test = [&](Rect at, TileBuffers& buffers, Audit& audit) -> Counterexample {
    const Tile tile = buffers.first.view(context.square, at);
    audit.add(tile);
    for (u64 i = at.row; i < at.row + at.rows; ++i)
      for (u64 j = at.col; j < at.col + at.cols; ++j)
        if (!is_prime(tile.at(i, j)))
          return context.why("row {}, column {} holds {}", i + 1, j + 1, tile.at(i, j));
    return std::nullopt;
  };
  return test_all_tiles(context, context.square.whole(), test);
}

}  // namespace loshu

// At n = q², a place is four digits in base q, and so is a value. A matrix modulo q takes one to
// the other, chosen so that along every line each pair of value digits takes every pair of values
// once. That fixes the sum of the squares as well as the sum. Powers of two are in xor_square.hpp.
#include "common/linear_digits.hpp"
#include "common/xor_square.hpp"

#include <cmath>

namespace {

using namespace loshu;

using Matrix = std::array<std::array<i64, 4>, 4>;
constexpr Matrix for_three{{{1, 0, 0, 2}, {0, 2, 2, 0}, {1, 2, 1, 1}, {1, 1, 2, 1}}};
constexpr Matrix for_others{{{-1, -1, 0, 1}, {-1, 0, 1, 2}, {0, 2, 1, 0}, {-1, -2, -1, -1}}};

u64 root_of(u64 n) { return static_cast<u64>(std::llround(std::sqrt(static_cast<double>(n)))); }

// At order 8 the masks for the diagonals repeat, and flipping one bit evens out their sums.
XorSquare power_of_two(u64 n) {
  if (n == 8) return XorSquare({{3, 5, 7, 4, 1, 2}, {5, 6, 3, 1, 2, 4}}, 1);
  if (n == 16) return XorSquare({{7, 9, 11, 14, 6, 8, 4, 15}, {15, 3, 4, 13, 2, 5, 10, 8}});
  if (n == 32)
    return XorSquare(
        {{5, 11, 1, 26, 19, 31, 14, 17, 25, 10}, {23, 17, 25, 11, 12, 1, 15, 5, 21, 19}});
  return XorSquare(search_masks(n, 2));
}

class Bimagic {
 public:
  static constexpr About about{.name = "bimagic",
                               .summary = "Still magic when every number is squared",
                               .orders = "powers of two from 8; 9; q² for q from 5, coprime to 6",
                               .priority = 50};

  static Support supports(const Request& request) {
    const u64 n = request.order(), q = root_of(n);
    return only_if(
        std::has_single_bit(n) ? n >= 8 : q * q == n && (q == 3 || (q % 2 != 0 && q % 3 != 0)),
        "it needs a power of two from 8, order 9, or the square of a number coprime to 6 (25, 49, "
        "121, ...)");
  }
  static void claims(const Request& request) {
    request.claim("bimagic");
    request.claim("associative", request.order() % 2 == 1);
  }

  explicit Bimagic(const Request& request) : q_(root_of(request.order())) {
    if (request.order() % 2 == 0) by_bits_ = power_of_two(request.order());
  }

  // Within a q x q block the high digits of the place are fixed, and the rest is linear.
  void fill(Tile tile) const {
    if (by_bits_) return by_bits_->fill(tile);
    tile.for_each_block(q_, [&](Tile part, u64 block_row, u64 block_col) {
      const auto half = static_cast<i64>(q_ / 2);
      const i64 x = static_cast<i64>(block_row) - half, y = static_cast<i64>(block_col) - half;
      std::array<LinearForm, 4> forms;
      for (std::size_t d = 0; d < forms.size(); ++d) {
        const auto& m = (q_ == 3 ? for_three : for_others)[d];
        forms[d] = {m[1], m[3], m[0] * x + m[2] * y - (m[1] + m[3]) * half + half};
      }
      LinearDigits(q_, forms).fill(part);
    });
  }

 private:
  u64 q_;
  std::optional<XorSquare> by_bits_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Bimagic);

// At n = q³, a place is six digits in base q, and so is a value. A Vandermonde matrix modulo q
// takes one to the other, so that along every line any three value digits take every triple of
// values once. That fixes the sums of the squares and of the cubes. Powers of two are in
// xor_square.hpp.
#include "common/linear_digits.hpp"
#include "common/xor_square.hpp"

#include <cmath>

namespace {

using namespace loshu;

// Row r gives the value's digit of weight q^r. Column c is for the place's digit of weight q^c.
constexpr std::array<std::array<i64, 3>, 6> vandermonde{
    {{1, 0, 0}, {1, 1, 1}, {1, 2, 4}, {1, 3, 9}, {1, 4, 16}, {0, 0, 1}}};

u64 cube_root_of(u64 n) {
  return static_cast<u64>(std::llround(std::cbrt(static_cast<double>(n))));
}

class Trimagic {
 public:
  static constexpr About about{
      .name = "trimagic",
      .summary = "Still magic when every number is squared, or cubed",
      .orders = "powers of two from 32; q³ for q from 5, coprime to 6",
      .reference = "H. Derksen, C. Eggermont and A. van den Essen, Multimagic squares",
      .priority = 45};

  static Support supports(const Request& request) {
    const u64 n = request.order(), q = cube_root_of(n);
    return only_if(
        std::has_single_bit(n) ? n >= 32 : q * q * q == n && q % 2 != 0 && q % 3 != 0,
        "it needs a power of two from 32, or the cube of a number coprime to 6 (125, 343, ...)");
  }
  static void claims(const Request& request) {
    request.claim("trimagic");
    // Along a broken diagonal, each digit of the value takes all its values equally often.
    request.claim("pandiagonal", request.order() % 2 == 1);
  }

  explicit Trimagic(const Request& request) : q_(cube_root_of(request.order())) {
    if (request.order() % 2 == 0) by_bits_.emplace(search_masks(request.order(), 3));
  }

  // Within a q x q block only the lowest digits of the place vary, and the rest is linear.
  void fill(Tile tile) const {
    if (by_bits_) return by_bits_->fill(tile);
    tile.for_each_block(q_, [&](Tile part, u64 block_row, u64 block_col) {
      std::array<LinearForm, 6> forms;
      for (std::size_t r = 0; r < forms.size(); ++r) {
        const auto& row = vandermonde[r];
        const auto of_block = [&](u64 block) {
          return row[1] * static_cast<i64>(block % q_) + row[2] * static_cast<i64>(block / q_);
        };
        const i64 factor = r < 3 ? 2 : -2;
        forms[forms.size() - 1 - r] = {row[0], factor * row[0],
                                       of_block(block_row) + factor * of_block(block_col)};
      }
      LinearDigits(q_, forms).fill(part);
    });
  }

 private:
  u64 q_;
  std::optional<XorSquare> by_bits_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Trimagic);

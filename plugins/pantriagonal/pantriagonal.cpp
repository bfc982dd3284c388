// Each digit follows one axis, and is moved on by n/2 at each step along the other two.
#include "common/digit_array.hpp"
#include "common/orders.hpp"

namespace {

using namespace loshu;

struct Pantriagonal : DigitArray {
  static constexpr About about{.name = "pantriagonal",
                               .summary = "A cube whose long diagonals stay magic when wrapped",
                               .orders = "4k",
                               .priority = 3,
                               .shapes = LOSHU_CUBES};

  static Support supports(const Request& request) { return doubly_even(request); }
  static void claims(const Request& request) { request.claim("pantriagonal"); }

  explicit Pantriagonal(const Request& request) : DigitArray(cube(request.order())) {}

  static DigitArray cube(u64 n) {
    const auto half = static_cast<i64>(n / 2);
    return folded_cube(n, {{{1, half, half}}, {{half, 1, half}}, {{half, half, 1}}});
  }
};

}  // namespace

LOSHU_EXPORT_METHOD(Pantriagonal);

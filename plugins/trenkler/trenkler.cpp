// Each base-n digit is a Latin cube: a sum of the coordinates, with signs that differ by digit.
#include "common/digit_array.hpp"
#include "common/orders.hpp"

namespace {

using namespace loshu;

struct Trenkler : DigitArray {
  static constexpr About about{
      .name = "trenkler",
      .summary = "Latin cubes as the digits of each value",
      .orders = "odd",
      .reference = "M. Trenkler, An algorithm for making magic cubes (2005)",
      .priority = 4,
      .shapes = LOSHU_CUBES | LOSHU_HYPERCUBES};

  static Support supports(const Request& request) { return odd_order(request); }
  static void claims(const Request& request) {
    const u64 n = request.order();
    request.claim("associative", n >= 3);
    request.claim("pantriagonal", request.shape().dimensions() == 3 && n >= 5 && n % 3 != 0);
  }

  explicit Trenkler(const Request& request) : DigitArray(trenkler_array(request.shape())) {}
};

}  // namespace

LOSHU_EXPORT_METHOD(Trenkler);

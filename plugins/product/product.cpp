// Each cell v of the outer square becomes a copy of the inner one, of order b, raised by b²(v - 1).
#include <loshu/plugin.hpp>

#include <set>

namespace {

using namespace loshu;

Support factors_supported(const Request& request, u64 b) {
  const u64 n = request.order();
  if (n % b != 0 || n / b < 3) return unsupported("it needs inner-order times a number from 3");
  const Support inner = request.base_supports(request.text("inner"), b);
  return inner ? request.base_supports(request.text("outer"), n / b) : inner;
}

// A factor that needs bimagic at an order with no odd square factor is tried last. Stored results
// hold the squares that this choice gives, so it must not change.
bool is_last_resort(const std::string& method, u64 order) {
  if (method.find("bimagic") == std::string::npos) return false;
  for (u64 q = 3; q * q <= order; q += 2)
    if (order % (q * q) == 0) return false;
  return true;
}

// 0 if no divisor will do.
u64 inner_order(const Request& request) {
  if (const i64 given = request.integer("inner-order"); given > 0) return static_cast<u64>(given);
  const u64 n = request.order();
  std::set<u64> divisors;
  for (u64 b = 3; b * b <= n; ++b)
    if (n % b == 0) divisors.insert({b, n / b});
  u64 last_resort = 0;
  for (const u64 b : divisors) {
    if (!factors_supported(request, b)) continue;
    if (!is_last_resort(request.text("inner"), b) && !is_last_resort(request.text("outer"), n / b))
      return b;
    if (last_resort == 0) last_resort = b;
  }
  return last_resort;
}

class Product {
 public:
  static constexpr About about{.name = "product",
                               .summary = "A square of squares: each cell becomes a smaller square",
                               .orders = "ab, with a and b from 3",
                               .priority = 20};
  static constexpr std::array parameters{
      Parameter::method("outer", "builds the square that orders the blocks").by_default("matlab"),
      Parameter::method("inner", "builds the square in each block").by_default("matlab"),
      Parameter::integer("inner-order", "a block's order; unset, the least that works")
          .between(3, 0xffff'ffff)};

  static Support supports(const Request& request) {
    const u64 b = inner_order(request);
    if (b == 0)
      return unsupported("it needs a product of two orders from 3 that outer and inner cover");
    return factors_supported(request, b);
  }

  static void claims(const Request& request) {
    const u64 b = inner_order(request);
    for (const char* property : {"associative", "pandiagonal", "bimagic", "trimagic"}) {
      request.claim(property,
                    request.base_claims(request.text("inner"), b, property) &&
                        request.base_claims(request.text("outer"), request.order() / b, property));
    }
  }

  explicit Product(const Request& request)
      : inner_(request.open_base(request.text("inner"), inner_order(request))),
        outer_(request.open_base(request.text("outer"), request.order() / inner_.order())) {}

  void fill(Tile tile) const {
    const u64 b = inner_.order(), top = tile.row / b, left = tile.col / b;
    const Cells outer = outer_.read({top, left, (tile.row + tile.rows - 1) / b - top + 1,
                                     (tile.col + tile.cols - 1) / b - left + 1});
    tile.for_each_block(
        b, [&](Tile part, u64 i, u64 j) { inner_.fill(part, b * b * (outer.at(i, j) - 1)); });
  }

 private:
  Base inner_, outer_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Product);

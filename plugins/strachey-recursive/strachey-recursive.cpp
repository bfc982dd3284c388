// Four raised copies of an even square, with half the columns of each side exchanged.
// The smaller square is by default made the same way, down to one that another method builds.
#include "common/quadrants.hpp"

namespace {

using namespace loshu;

class StracheyRecursive {
 public:
  static constexpr About about{.name = "strachey-recursive",
                               .summary = "Four copies of an even square, with columns exchanged",
                               .orders = "4k from 8",
                               .priority = 90};
  static constexpr std::array parameters{
      Parameter::method("base",
                        "builds the square of half the order; unset, swap, strachey or this"),
      Parameter::choice("columns", "left|outer", "which columns are exchanged").by_default("left")};

  static Support supports(const Request& request) {
    if (request.order() % 4 != 0 || request.order() < 8)
      return unsupported("it needs a multiple of 4, from 8");
    return request.base_supports(base_method(request), base_order(request));
  }

  explicit StracheyRecursive(const Request& request)
      : n_(request.order()),
        outer_(request.text("columns") == "outer"),
        base_(request.open_base(base_method(request), base_order(request))) {}

  void fill(Tile tile) const { fill_level(tile, n_, 0); }

  void explain(const Stages& stages) const {
    const u64 h = n_ / 2;
    Cells base({0, 0, h, h});
    fill_level(base.tile(), h, 0);
    const Exchange exchange = exchange_at(n_);
    explain_quadrants(
        stages, h, base, [&](u64) { return exchange; },
        "Mark " + exchange.left.in_words() + " and " + exchange.right.in_words() + ".");
  }

 private:
  // Large levels are taken here, so that their offsets add up and cost one pass over the tile.
  // The descent stops at a base small enough to be kept, before the parts become tiny.
  static u64 base_order(const Request& request) {
    u64 h = request.order() / 2;
    if (!request.text("base").empty()) return h;
    while (h % 4 == 0 && h > Base::largest_kept) h /= 2;
    return h;
  }

  static std::string base_method(const Request& request) {
    const u64 h = base_order(request);
    if (h == 4) return request.text("base", "swap");
    if (h % 4 == 2) return request.text("base", "strachey");
    return request.text("base", "strachey-recursive:columns=" + request.text("columns"));
  }

  Exchange exchange_at(u64 order) const {
    const u64 k = order / 4;
    return {{0, k}, {outer_ ? order - k : order / 2, k}};
  }

  void fill_level(Tile tile, u64 order, u64 offset) const {
    if (order == base_.order()) return base_.fill(tile, offset);
    const u64 h = order / 2;
    fill_quadrants(tile, h, exchange_at(order),
                   [&](Tile part, u64 raise) { fill_level(part, h, offset + raise); });
  }

  u64 n_;
  bool outer_;
  Base base_;
};

}  // namespace

LOSHU_EXPORT_METHOD(StracheyRecursive);

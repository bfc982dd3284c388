// Four raised copies of an odd square. Exchanging k columns on the left and k - 1 on the right
// evens out the rows, and moving the left run in the middle row evens out the diagonals.
#include "common/orders.hpp"
#include "common/quadrants.hpp"

#include <functional>

namespace {

using namespace loshu;

class Strachey {
 public:
  static constexpr About about{.name = "strachey",
                               .summary = "Four copies of an odd square, with columns exchanged",
                               .orders = "4k+2",
                               .priority = 100};
  static constexpr std::array parameters{
      odd_base, Parameter::choice("columns", "middle|edge", "which columns are exchanged")
                    .by_default("middle")};

  static Support supports(const Request& request) { return singly_even_over_base(request); }

  explicit Strachey(const Request& request)
      : h_(request.order() / 2), k_(h_ / 2), base_(request.open_base(request.text("base"), h_)) {
    const bool edge = request.text("columns") == "edge";
    const Columns right{edge ? 2 * h_ - (k_ - 1) : h_ + 2, k_ - 1};
    usual_ = {{0, k_}, right};
    middle_row_ = {{edge ? 1 : k_, k_}, right};
  }

  void fill(Tile tile) const {
    const auto fill_rows = [&](u64 first, u64 count, Exchange exchange) {
      const Tile band = tile.clip({first, 0, count, 2 * h_});
      if (band.empty()) return;
      fill_quadrants(band, h_, exchange, [&](Tile part, u64 offset) { base_.fill(part, offset); });
    };
    for (const u64 top : {u64{0}, h_}) {
      fill_rows(top, k_, usual_);
      fill_rows(top + k_, 1, middle_row_);
      fill_rows(top + k_ + 1, k_, usual_);
    }
  }

  void fill_crossing(Crossing at) const {
    const u64 h = h_;
    const auto in_base = [h](u64 line) { return line < h ? line : line - h; };
    base_.fill_crossing({at.cells, at.stride, mapped_lines(at.row_list(), in_base),
                         mapped_lines(at.col_list(), in_base)});
    // All rows of a half are raised alike, but for its middle one.
    const auto raises_in = [&](u64 i) {
      return mapped_lines(at.col_list(), [&](u64 j) { return raise_at(i, j); });
    };
    const std::array usual{raises_in(0), raises_in(h)};
    std::vector<u64> middle;
    for (u64 r = 0; r < at.row_count; ++r) {
      const u64 i = at.rows[r];
      const auto& raises = in_base(i) == k_ ? middle = raises_in(i) : usual[i < h ? 0 : 1];
      std::transform(raises.begin(), raises.end(), at.line(r), at.line(r), std::plus());
    }
  }

  void explain(const Stages& stages) const {
    explain_quadrants(
        stages, h_, base_.read({0, 0, h_, h_}),
        [&](u64 row) { return row == k_ ? middle_row_ : usual_; },
        "On the left, mark " + usual_.left.in_words() + ", but in each middle row " +
            middle_row_.left.in_words() + "." +
            (k_ > 1 ? " On the right, mark " + usual_.right.in_words() + "." : ""));
  }

 private:
  u64 raise_at(u64 i, u64 j) const {
    const Exchange& exchange = i == k_ || i == h_ + k_ ? middle_row_ : usual_;
    const bool is_lower = (i >= h_) != (exchange.left.has(j) || exchange.right.has(j));
    return quadrant_raise[is_lower ? 1 : 0][j >= h_ ? 1 : 0] * h_ * h_;
  }

  u64 h_, k_;
  Base base_;
  Exchange usual_, middle_row_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Strachey);

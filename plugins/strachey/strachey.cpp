// Four raised copies of an odd square. Exchanging k columns on the left and k - 1 on the right
// evens out the rows, and moving the left run in the middle row evens out the diagonals.
#include "common/orders.hpp"
#include "common/quadrants.hpp"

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
    at.change_each([=, k = k_, usual = usual_, middle = middle_row_](u64 i, u64 j, u64 value) {
      const Exchange exchange = in_base(i) == k ? middle : usual;
      const bool is_lower = (i >= h) != (exchange.left.has(j) != exchange.right.has(j));
      return value + quadrant_raise[is_lower ? 1 : 0][j >= h ? 1 : 0] * h * h;
    });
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
  u64 h_, k_;
  Base base_;
  Exchange usual_, middle_row_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Strachey);

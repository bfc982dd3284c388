// Write 1..n² row by row, and exchange a chequered half of the cells with those opposite through
// the centre. The chequer changes colour at the centre lines.
#include "common/orders.hpp"

namespace {

using namespace loshu;

class Swap {
 public:
  static constexpr About about{.name = "swap",
                               .summary = "Count row by row, then reflect a chequer of cells",
                               .orders = "4k",
                               .priority = 100};

  static Support supports(const Request& request) { return doubly_even(request); }
  static void claims(const Request& request) { request.claim("associative"); }

  explicit Swap(const Request& request) : n_(request.order()) {}

  void fill(Tile tile) const {
    const u64 n = n_, h = n / 2;
    tile.for_each_block(h, [=](Tile quarter, u64 lower, u64 right) {
      for (u64 i = quarter.row; i < quarter.row + quarter.rows; ++i) {
        const u64 counted = (lower * h + i) * n + right * h + quarter.col + 1,
                  opposite = n * n + 1 - counted;
        u64* out = &quarter.at(i, quarter.col);
        if ((i + quarter.col + lower + right) % 2 == 0) {
          alternate<-2>(out, quarter.cols, opposite, counted + 1);
        } else {
          alternate<2>(out, quarter.cols, counted, opposite - 1);
        }
      }
    });
  }

  void fill_crossing(Crossing at) const {
    at.set_each([*this](u64 i, u64 j) { return cell_at(i, j); });
  }

  void explain(const Stages& stages) const {
    const u64 n = n_, h = n / 2;
    const auto counted = [n](u64 i, u64 j) { return n * i + j + 1; };
    stages.show("Count along the rows.", n, counted);
    stages.show(
        "Mark the top left quarter like a chequerboard, from its corner. Mirror the marks in the "
        "other three quarters.",
        n, [&](u64 i, u64 j) { return StageCell(counted(i, j), moves(i, j)); }, h);
    stages.show(
        "Exchange each marked cell with the one opposite it through the centre.", n,
        [&](u64 i, u64 j) { return StageCell(cell_at(i, j), moves(i, j)); }, h);
  }

 private:
  bool moves(u64 i, u64 j) const { return (i + j + u64{2 * i >= n_} + u64{2 * j >= n_}) % 2 == 0; }

  u64 cell_at(u64 i, u64 j) const {
    const u64 counted = n_ * i + j + 1;
    return moves(i, j) ? n_ * n_ + 1 - counted : counted;
  }

  // Along a row, one colour of the chequer counts up and the other down.
  template <i64 step>
  static void alternate(u64* out, u64 count, u64 first, u64 second) {
    for (u64 pair = 0; pair < count / 2; ++pair, first += step, second -= step) {
      out[2 * pair] = first;
      out[2 * pair + 1] = second;
    }
    if (count % 2 == 1) out[count - 1] = first;
  }

  u64 n_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Swap);

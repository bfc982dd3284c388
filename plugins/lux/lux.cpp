// Each cell v of an odd square becomes the 2 x 2 block of 4v-3..4v, in the shape of an L, a U or an
// X.
#include "common/orders.hpp"

namespace {

using namespace loshu;

struct Letter {
  const char* name;
  std::array<std::array<u64, 2>, 2> block;
};
constexpr Letter letter_l{"L", {{{4, 1}, {2, 3}}}}, letter_u{"U", {{{1, 4}, {2, 3}}}},
    letter_x{"X", {{{1, 4}, {3, 2}}}};

class Lux {
 public:
  static constexpr About about{.name = "lux",
                               .summary = "Expand each cell of an odd square to an L, U or X block",
                               .orders = "4k+2",
                               .reference = "Conway's LUX method",
                               .priority = 90};
  static constexpr std::array parameters{odd_base};

  static Support supports(const Request& request) { return singly_even_over_base(request); }

  explicit Lux(const Request& request)
      : k_(request.order() / 4),
        base_(request.open_base(request.text("base"), request.order() / 2)) {}

  void fill(Tile tile) const {
    const u64 bottom = tile.row + tile.rows, right = tile.col + tile.cols;
    const Cells base = base_.read({tile.row / 2, tile.col / 2, (bottom + 1) / 2 - tile.row / 2,
                                   (right + 1) / 2 - tile.col / 2});
    for (u64 i = tile.row; i < bottom; ++i) {
      // Whole pairs of a row's usual letter first, in a loop that vectorizes; then the few others.
      const u64 first = (tile.col + 1) / 2, pairs = right / 2 - std::min(first, right / 2);
      if (pairs > 0)
        expand(&base.at(i / 2, first), pairs, usual_letter(i / 2).block[i % 2],
               &tile.at(i, 2 * first));
      for (const u64 j : {tile.col, 2 * k_, 2 * k_ + 1, right - 1}) {
        if (j < tile.col || j >= right) continue;
        tile.at(i, j) = 4 * (base.at(i / 2, j / 2) - 1) + within_block(i, j);
      }
    }
  }

  void fill_crossing(Crossing at) const {
    const auto halved = [](u64 line) { return line / 2; };
    base_.fill_crossing({at.cells, at.stride, mapped_lines(at.row_list(), halved),
                         mapped_lines(at.col_list(), halved)});
    at.change_each([&](u64 i, u64 j, u64 base) { return 4 * (base - 1) + within_block(i, j); });
  }

  void explain(const Stages& stages) const {
    const u64 h = base_.order();
    stages.show("The base is a magic square of order " + std::to_string(h) + ".", h,
                [&](u64 i, u64 j) { return base_.cell(i, j); });
    stages.show(
        "Letter its cells: L down to the middle row, then one row of U, and X for any "
        "others. Mark the centre and the cell below it.",
        h, [&](u64 i, u64 j) { return StageCell(usual_letter(i).name, is_traded(i, j)); });
    stages.show("Exchange the two marked letters.", h,
                [&](u64 i, u64 j) { return StageCell(letter(i, j).name, is_traded(i, j)); });
    stages.show(
        "Each letter becomes a 2 x 2 block, in which 1, 2, 3 and 4 trace its shape. L is 4 1 over "
        "2 3, U is 1 4 over 2 3, and X is 1 4 over 3 2.",
        2 * h, [&](u64 i, u64 j) { return within_block(i, j); }, 2);
    stages.show(
        "Add 4(v - 1) to each block, where v is its cell of the base.", 2 * h,
        [&](u64 i, u64 j) { return 4 * (base_.cell(i / 2, j / 2) - 1) + within_block(i, j); }, 2);
  }

 private:
  static void expand(const u64* __restrict base, u64 count, std::array<u64, 2> pair,
                     u64* __restrict out) {
    for (u64 c = 0; c < count; ++c) {
      out[2 * c] = 4 * (base[c] - 1) + pair[0];
      out[2 * c + 1] = 4 * (base[c] - 1) + pair[1];
    }
  }

  const Letter& usual_letter(u64 row) const {
    if (row <= k_) return letter_l;
    return row == k_ + 1 ? letter_u : letter_x;
  }

  // In the middle column, the last L and the U trade places.
  bool is_traded(u64 row, u64 col) const { return col == k_ && (row == k_ || row == k_ + 1); }

  const Letter& letter(u64 row, u64 col) const {
    return usual_letter(is_traded(row, col) ? 2 * k_ + 1 - row : row);
  }

  u64 within_block(u64 i, u64 j) const { return letter(i / 2, j / 2).block[i % 2][j % 2]; }

  u64 k_;
  Base base_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Lux);

// Rings round a small core. A ring of order w holds the 2w - 2 least and greatest of 1..w², with
// each facing its complement; so peeling it off leaves a magic square of consecutive numbers.
// The label +s stands for s, and -s for w² + 1 - s. Places count from the ring's top left.
#include <loshu/plugin.hpp>

namespace {

using namespace loshu;

i64 odd_label(i64 w, bool top, i64 t) {
  const i64 k = w / 2;
  if (top) return t > 0 && t <= k ? t : -(k + 1 + t);
  if (t == k) return 2 * k + 1;
  return t < k ? -(k + 1 + t) : 5 * k + 1 - t;
}

// In an even ring, the last place and the first few are set by hand: 8 places in all when 4 divides
// w, and otherwise 6. As w is even, w & 2 is w mod 4; a branch here would keep rows from
// vectorizing.
constexpr i64 places_by_hand(i64 w) { return 8 - (w & 2); }
constexpr u64 most_by_hand = 7;  // at the start

// The rest come in fours that cancel.
i64 label_in_fours(i64 w, bool top, i64 t) {
  const i64 g = places_by_hand(w), rest = t - (g - 1);
  const i64 s = 2 * g - 1 + 2 * rest - (rest & 3) + (top ? 0 : 4);
  return ((rest + 1) & 2) == 0 ? s : -s;
}

i64 even_label(i64 w, bool top, i64 t) {
  static constexpr i64 top_6[] = {1, -2, -3, 5, -7}, left_6[] = {1, -4, 8, -9, 10};
  static constexpr i64 top_8[] = {1, -3, -4, -5, -6, 7, 8},
                       left_8[] = {1, 9, -10, -11, 12, -13, 14};
  const i64 g = places_by_hand(w);
  if (t == w - 1) return g == 6 ? 6 : 2;
  if (t < g - 1 && g == 6) return top ? top_6[t] : left_6[t];
  if (t < g - 1) return top ? top_8[t] : left_8[t];
  return label_in_fours(w, top, t);
}

class Bordered {
 public:
  static constexpr About about{.name = "bordered",
                               .summary = "Nested rings: peeling each off leaves a magic square",
                               .orders = "from 3",
                               .priority = 50};

  static Support supports(const Request& request) {
    if (request.order() < 3) return unsupported("it needs an order from 3");
    return request.base_supports("matlab", core_order(request));
  }
  static void claims(const Request& request) { request.claim("bordered", request.order() >= 5); }

  explicit Bordered(const Request& request)
      : n_(request.order()), core_(request.open_base("matlab", core_order(request))) {}

  void fill(Tile tile) const {
    if (n_ % 2 == 1) {
      fill_rings<odd_label>(tile);
    } else if (nears_diagonal(tile.row, tile) || nears_diagonal(n_ - tile.row - tile.rows, tile)) {
      fill_rings<even_label>(tile);
    } else {
      fill_rings<label_in_fours>(tile);  // with no table to look in, it is vectorized
    }
    const u64 order = core_.order(), depth = (n_ - order) / 2;
    const Tile core = tile.clip({depth, depth, order, order});
    if (!core.empty())
      core_.fill(core.moved_to(core.row - depth, core.col - depth), (n_ * n_ - order * order) / 2);
  }

 private:
  static u64 core_order(const Request& request) { return request.order() % 2 == 1 ? 1 : 4; }

  // Places set by hand lie along the diagonals.
  static bool nears_diagonal(u64 first_row, Tile tile) {
    return first_row < tile.col + tile.cols + most_by_hand &&
           tile.col < first_row + tile.rows + most_by_hand;
  }

  // A row crosses the left sides of some rings, runs along the top or bottom of one, and crosses
  // the right sides. Bottom and right cells negate the label that faces them.
  template <i64 (*label)(i64, bool, i64)>
  void fill_rings(Tile tile) const {
    const u64 n = n_, core_depth = (n - core_.order()) / 2;
    const auto value = [n](u64 depth, bool top, u64 place, bool negated) {
      const u64 w = n - 2 * depth;
      const i64 s = label(static_cast<i64>(w), top, static_cast<i64>(place - depth));
      const u64 raised = (n * n - w * w) / 2 + static_cast<u64>(std::abs(s));
      return (s < 0) != negated ? n * n + 1 - raised : raised;
    };
    for (u64 i = tile.row; i < tile.row + tile.rows; ++i) {
      const u64 depth = std::min({i, n - 1 - i, core_depth}), far = n - 1 - depth;
      tile.clip({i, 0, 1, depth}).set_each([=](u64, u64 j) { return value(j, false, i, false); });
      tile.clip({i, far + 1, 1, depth}).set_each([=](u64, u64 j) {
        return value(n - 1 - j, false, i, true);
      });
      if (depth == core_depth) continue;
      tile.clip({i, depth, 1, far - depth + 1}).set_each([=](u64, u64 j) {
        const bool bottom_corner = i == far && (j == depth || j == far);
        return value(depth, true, bottom_corner ? n - 1 - j : j, i == far);
      });
    }
  }

  u64 n_;
  Base core_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Bordered);

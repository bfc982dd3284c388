// Permuting rows and columns alike keeps every line whole, and keeps both diagonals if the
// permutation is symmetric about the middle. This gives variety, not a uniform sample.
#include <loshu/plugin.hpp>

#include <numeric>
#include <random>

namespace {

using namespace loshu;

class Shuffle {
 public:
  static constexpr About about{.name = "shuffle",
                               .summary = "Another method's square, with its lines shuffled",
                               .orders = "those of its base",
                               .priority = 10};
  static constexpr std::array parameters{
      Parameter::method("base", "builds the square to shuffle").by_default("matlab"),
      Parameter::integer("seed", "picks the permutation").by_default("0")};

  static Support supports(const Request& request) {
    return request.base_supports(request.text("base"), request.order());
  }
  static void claims(const Request& request) {
    request.claim("associative",
                  request.base_claims(request.text("base"), request.order(), "associative"));
  }

  // The standard fixes mt19937_64's output, but not that of std::shuffle or the distributions.
  explicit Shuffle(const Request& request)
      : n_(request.order()),
        base_(request.open_base(request.text("base"), n_)),
        first_half_(n_ / 2) {
    std::mt19937_64 random(static_cast<u64>(request.integer("seed")));
    std::iota(first_half_.begin(), first_half_.end(), 0);
    for (u64 k = first_half_.size(); k > 1; --k)
      std::swap(first_half_[k - 1], first_half_[random() % k]);
    for (std::uint32_t& index : first_half_)
      if (random() % 2 == 1) index = static_cast<std::uint32_t>(n_ - 1 - index);
    aspect_ = random() % 8;
  }

  void fill(Tile tile) const {
    std::vector<u64> rows(tile.rows), cols(tile.cols);
    std::iota(rows.begin(), rows.end(), tile.row);
    std::iota(cols.begin(), cols.end(), tile.col);
    fill_crossing({tile.cells, tile.stride, rows, cols});
  }

  void fill_crossing(Crossing at) const {
    const bool transposes = (aspect_ & 4) != 0;
    const auto rows = in_base(transposes ? at.col_list() : at.row_list(), (aspect_ & 1) != 0);
    const auto cols = in_base(transposes ? at.row_list() : at.col_list(), (aspect_ & 2) != 0);
    if (!transposes) return base_.fill_crossing({at.cells, at.stride, rows, cols});

    const u64 stride = cols.size() | 1;  // or a column's cells could all fall in a few cache sets
    std::vector<u64> cells(rows.size() * stride);
    base_.fill_crossing({cells.data(), stride, rows, cols});
    const Tile tile(at.cells, at.stride, {0, 0, at.row_count, at.col_count});
    tile.set_each([&, stride](u64 r, u64 c) { return cells[c * stride + r]; });
  }

 private:
  std::vector<u64> in_base(Crossing::Lines lines, bool flips) const {
    return mapped_lines(lines, [&](u64 line) { return permuted(flips ? n_ - 1 - line : line); });
  }

  u64 permuted(u64 index) const {
    const u64 opposite = n_ - 1 - index;
    if (index == opposite) return index;
    return index < opposite ? first_half_[index] : n_ - 1 - first_half_[opposite];
  }

  u64 n_;
  Base base_;
  std::vector<std::uint32_t> first_half_;
  u64 aspect_ = 0;
};

}  // namespace

LOSHU_EXPORT_METHOD(Shuffle);

// A pillar is a line through the layers: it runs along any axis but the last two.
#pragma once

#include <loshu/plugin/vectorized.hpp>
#include <loshu/verify.hpp>

namespace loshu {

// Adds up, cell by cell, the same area of one or more layers.
class PillarSums {
 public:
  PillarSums(const Square& square, Rect area)
      : square_(square), area_(area), narrow_(area.rows * area.cols) {}

  // `is_narrow` says that sums of its cells fit in 64 bits.
  void add(Tile tile, bool is_narrow) {
    const u64 first =
        (tile.row % square_.order() - area_.row) * area_.cols + (tile.col - area_.col);
    if (is_narrow) return vectorized([&] { add_cells(tile, &narrow_[first], std::identity()); });
    wide_.resize(narrow_.size());
    add_cells(tile, &wide_[first], [&](u64 bits) { return square_.value_of(bits); });
  }

  // Several layers must all lie on the same pillars, as only those of a cube do.
  void add_to(LineSums& totals, u64 layer) const {
    const u64 n = square_.order();
    u64 step = 1;  // from one layer to the next along the axis
    for (auto sums = totals.pillars.rbegin(); sums != totals.pillars.rend(); ++sums, step *= n) {
      const u64 without_axis = layer / (step * n) * step + layer % step;
      for (u64 r = 0, k = 0; r < area_.rows; ++r) {
        Wide* out = &(*sums)[(without_axis * n + area_.row + r) * n + area_.col];
        for (u64 c = 0; c < area_.cols; ++c, ++k)
          out[c] += narrow_[k] + (wide_.empty() ? 0 : wide_[k]);
      }
    }
  }

 private:
  template <class Sum>
  void add_cells(const Tile tile, Sum* __restrict sums, auto value_of) const {
    for (u64 r = 0; r < tile.rows; ++r, sums += area_.cols) {
#pragma GCC unroll 4
      for (u64 c = 0; c < tile.cols; ++c) sums[c] += value_of(tile.line(r)[c]);
    }
  }

  const Square& square_;
  Rect area_;  // within a layer
  std::vector<u64> narrow_;
  std::vector<Wide> wide_;  // empty until it is needed
};

}  // namespace loshu

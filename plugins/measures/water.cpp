// Each value is the height of a column, and water runs between cells that share a side. A cell's
// level is the least, over all paths from it to the border, of the greatest height on the path. The
// square holds the sum of level less height.
#include <loshu/plugin.hpp>

#include <limits>
#include <queue>
#include <utility>

namespace loshu {
namespace {

constexpr i64 flooded = std::numeric_limits<i64>::max();

// Lets each inner cell drain to its lowest neighbour, forwards (1) or backwards (-1) through the
// square. Returns whether any level fell.
template <i64 step>
bool sweep(i64 n, const i64* heights, i64* levels) {
  bool has_changed = false;
  for (i64 row = 1, cell = step > 0 ? n + 1 : n * n - n - 2; row + 1 < n; ++row, cell += 2 * step) {
    i64 level = levels[cell - step];
    for (i64 col = 1; col + 1 < n; ++col, cell += step) {
      const i64 outlet = std::min({levels[cell - n], levels[cell + n], levels[cell + step]});
      level = std::max(heights[cell], std::min(outlet, level));
      has_changed |= level != std::exchange(levels[cell], level);
    }
  }
  return has_changed;
}

// It has no branch to mispredict, but a winding channel takes many sweeps.
void drain_by_sweeps(u64 n, const i64* heights, i64* levels) {
  const auto side = static_cast<i64>(n);
  while (sweep<1>(side, heights, levels) && sweep<-1>(side, heights, levels)) {
  }
}

// Works inwards, always from the lowest cell whose level is known. No path can leave lower than
// that, so each cell is reached once.
void drain_from_lowest(u64 n, const i64* heights, i64* levels) {
  using LevelAndCell = std::pair<i64, u64>;
  std::priority_queue<LevelAndCell, std::vector<LevelAndCell>, std::greater<>> shore;
  for (u64 cell = 0; cell < n * n; ++cell)
    if (levels[cell] != flooded) shore.emplace(levels[cell], cell);
  while (!shore.empty()) {
    const auto [level, cell] = shore.top();
    shore.pop();
    for (const u64 next : {cell - n, cell - 1, cell + 1, cell + n})
      if (next < n * n && levels[next] == flooded && heights[next] != flooded)
        shore.emplace(levels[next] = std::max(level, heights[next]), next);
  }
}

struct Water {
  static constexpr AboutMeasure about{
      .name = "water",
      .summary = "How much water it holds, if its values are heights",
      .reference = "Knecht, Trump, ben-Avraham and Ziff, Phys. Rev. Lett. 108, 045703 (2012)"};

  static i64 measure(const MeasureRequest& square) {
    constexpr u64 largest_swept_order = 16;
    const u64 n = square.order();
    const std::span<const i64> heights = square.cells();
    std::vector<i64> levels(heights.begin(), heights.end());
    for (u64 row = 1; row + 1 < n; ++row) std::fill_n(&levels[row * n + 1], n - 2, flooded);
    if (n <= largest_swept_order)
      drain_by_sweeps(n, heights.data(), levels.data());
    else
      drain_from_lowest(n, heights.data(), levels.data());

    __extension__ __int128 held = 0;
    for (u64 cell = 0; cell < n * n; ++cell) held = held + levels[cell] - heights[cell];
    // No normal square comes near this, so the value is always a number in JSON.
    if (held > i64{1} << 53) square.decline("it holds over 2^53, which is this measure's limit");
    return static_cast<i64>(held);
  }
};

}  // namespace
}  // namespace loshu

LOSHU_EXPORT_MEASURE(loshu::Water);

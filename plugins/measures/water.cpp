// Each value is the height of a column, and water runs between cells that share a side. A cell's
// level is the least, over all paths from it to the border, of the greatest height on the path. The
// square holds the sum of level less height.
//
// The flood works inwards from the border, always from the lowest cell of the shore. No path can
// leave lower than that, so a neighbour's level is known as soon as it is reached.
#include <loshu/plugin.hpp>

#include <queue>

namespace loshu {
namespace {

struct Water {
  static constexpr AboutMeasure about{
      .name = "water",
      .summary = "How much water the square holds, if its values are heights",
      .reference = "Knecht, Trump, ben-Avraham and Ziff, Phys. Rev. Lett. 108, 045703 (2012)"};

  static i64 measure(const MeasureRequest& square) {
    using LevelAndCell = std::pair<i64, u64>;
    const u64 n = square.order();
    const std::span<const i64> heights = square.cells();
    std::vector<LevelAndCell> room;
    room.reserve(8 * n);
    std::priority_queue shore{std::greater<>(), std::move(room)};
    std::vector<char> is_dry(n * n, 0);  // inside the border, and not yet reached
    for (u64 k = 1; k + 1 < n; ++k) {
      std::fill_n(&is_dry[k * n + 1], n - 2, 1);
      for (const u64 cell : {k, k * n, k * n + n - 1, n * (n - 1) + k})
        shore.emplace(heights[cell], cell);
    }

    __extension__ __int128 held = 0;
    for (u64 dry_count = n > 2 ? (n - 2) * (n - 2) : 0; dry_count > 0;) {
      const auto [level, cell] = shore.top();
      shore.pop();
      for (const u64 next : {cell - n, cell - 1, cell + 1, cell + n}) {
        if (next >= n * n || is_dry[next] == 0) continue;
        is_dry[next] = 0;
        --dry_count;
        const i64 next_level = std::max(level, heights[next]);
        held = held + next_level - heights[next];
        shore.emplace(next_level, next);
      }
    }
    // No normal square comes near this, so the value is always a number in JSON.
    if (held > i64{1} << 53) square.decline("it holds over 2^53, which is this measure's limit");
    return static_cast<i64>(held);
  }
};

}  // namespace
}  // namespace loshu

LOSHU_EXPORT_MEASURE(loshu::Water);

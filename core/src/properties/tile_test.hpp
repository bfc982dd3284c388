// Testing a rule about a few cells at every place in a square.
#pragma once

#include "parallel.hpp"
#include "properties/tests.hpp"

namespace loshu {

// Room for the two tiles that a test may read at once.
struct TileBuffers {
  TileBuffer first, second;
};

// Runs test(rect, buffers, audit) on each tile of `area`, as one audited pass, and returns a
// counterexample if any is found. Constructions break their patterns at the edges and the centre
// seams, so a large square is probed there before any thread starts.
template <class Test>
Counterexample test_all_tiles(const TestContext& context, Rect area, const Test& test) {
  // A test may read one line beyond its tile.
  constexpr u64 probe = probed_depth - 1;
  const u64 tile_rows = divide_up(context.tile_rows, 2);  // a test may hold two tiles
  const u64 n = context.order(), all_rows = context.square.whole().rows;
  if (std::min(n, all_rows) > largest_unprobed) {
    TileBuffers buffers;
    Audit none;
    const u64 middle = (n - probe) / 2, last_row = area.rows - probe;
    for (const u64 row : {u64{0}, std::min((all_rows - probe) / 2, last_row), last_row})
      for (const u64 col : {u64{0}, middle, n - probe})
        if (auto found = test(Rect{row, col, probe, probe}, buffers, none)) return found;
  }
  FirstFound found;
  all_blocks(area, context.threads, [&](Rect block, unsigned) {
    TileBuffers buffers;
    return all_pieces(block, tile_rows, context.tile_cols, [&](Rect at) {
      found.add(test(at, buffers, context.audit));
      return true;
    });
  });
  context.audit.end_pass();
  return found.take();
}

}  // namespace loshu

// Testing a rule about a few cells at every place in a square.
#pragma once

#include "parallel.hpp"
#include "properties/subject.hpp"

namespace loshu {

struct Buffers {
  TileBuffer first, second;
};

// Runs test(rect, buffers, audit) over `area`. Constructions break their patterns at the edges and
// the centre seams, so a large square is probed there before any thread starts.
template <class Test>
Counterexample test_everywhere(const Subject& subject, Rect area, const Test& test) {
  constexpr u64 probe = 4, largest_unprobed = 16;
  const u64 tile_rows = divide_up(subject.tile_rows, 2);  // a test may hold two tiles
  const u64 n = subject.order();
  if (n > largest_unprobed) {
    Buffers buffers;
    Audit none;
    for (const u64 row : {u64{0}, (area.rows - probe) / 2, area.rows - probe})
      for (const u64 col : {u64{0}, (n - probe) / 2, n - probe})
        if (auto found = test(Rect{row, col, probe, probe}, buffers, none)) return found;
  }
  FirstFound found;
  all_blocks(area, subject.threads, [&](Rect block, unsigned) {
    Buffers buffers;
    return all_pieces(block, tile_rows, subject.tile_cols, [&](Rect at) {
      found.add(test(at, buffers, subject.audit));
      return true;
    });
  });
  subject.audit.end_pass();
  return found.take();
}

}  // namespace loshu

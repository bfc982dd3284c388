// Tests of a plugin that go beyond verifying its square. Each throws Fault if the plugin fails.
#pragma once

#include "loader/instance.hpp"

namespace loshu::host {

// Tests that the cells are the same in any tile shape, order of calls and thread. `open` gives a
// new instance of the method at a shape. The greater the `call_cost`, the fewer tiles are tried.
void probe_tiling(const std::function<std::unique_ptr<Square>(Shape)>& open, Shape shape,
                  Shape other_shape, u64 call_cost);

// Tests that the method's fill_crossing agrees with its fill.
void probe_crossing(const Instance& square);

// Tests that the area has the same cells in one tile as in many small ones.
void probe_large_tile(const Square& square, Rect area);

// Tests the sum of a whole row or column, in tiles of at least `min_tile_cells`. If it is wrong,
// `suspect` is set to a few cells round the likeliest cause.
void probe_line(const Square& square, Rect line, u64 min_tile_cells, std::optional<Rect>& suspect);

// Tests that the last stage of an explanation shows the finished square.
void probe_last_stage(const Diagram& last, const Diagram& square);

}  // namespace loshu::host

// Finds the orientation in which an array's canonical digest is taken. See scan/digest.hpp.
#pragma once

#include <loshu/aspect.hpp>

namespace loshu {

// The orientations that put the least corner first, its least neighbour along the last axis, the
// next along the axis before, and so on, as Frénicle's form does. But a rectangle's shorter axis
// always comes last. There are several only if values repeat, and then at most `max_count`.
std::vector<Orientation> least_orientations(const Square& square, u64 max_count);

// The same for a square, whose corners have been read.
std::vector<Orientation> least_orientations(const Corners& corners);

}  // namespace loshu

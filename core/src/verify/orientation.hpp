// Finds the way to turn an array that its canonical digest is taken in.
#pragma once

#include <loshu/aspect.hpp>

namespace loshu {

// Those that put the least corner first, and its least neighbour along the last axis, as Frénicle's
// form does. The other axes follow suit, but a rectangle's shorter one comes last. There are
// several only if values repeat, and then at most `max_count`.
std::vector<Orientation> least_orientations(const Square& square, u64 max_count);

// The same for a square, whose corners have been read.
std::vector<Orientation> least_orientations(const Corners& corners);

}  // namespace loshu

// Heat maps: small values are dark and large ones light, in a palette safe for the colour-blind.
#pragma once

#include <loshu/square.hpp>

#include <string>
#include <vector>

namespace loshu {

// A grid of cells, taken evenly from a square that may be much larger.
struct Sample {
  u64 order = 0, rows = 0, cols = 0;
  std::vector<u64> cells;
};

Sample sample_of(const Square& square, Rect area, u64 largest_side);

// The rows, or the columns, that a sample takes of `count` from `first`.
std::vector<u64> sampled_lines(u64 first, u64 count, u64 most);

// SVG elements in which a cell is 1 x 1, with the numbers if asked, and the line through them in
// order of value.
std::string heat_map(const Sample& sample, bool numbers, bool path = false);

}  // namespace loshu

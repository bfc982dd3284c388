// Heat maps: small values are dark and large ones light, in a palette safe for the colour-blind.
#pragma once

#include <loshu/square.hpp>

#include <atomic>
#include <string>
#include <vector>

namespace loshu {

// A grid of cells from a square that may be much larger. Each is taken at random from near its
// place, the same every time. Evenly spaced cells would fall in step with the square's own period,
// and show a pattern that it does not have.
struct Sample {
  u64 order = 0, rows = 0, cols = 0;
  std::vector<u64> cells;
};

Sample sample_of(const Square& square, Rect area, u64 largest_side);

// Passes a square through, and keeps the same sample, so that it need not be read again.
class Sampler final : public Square {
 public:
  Sampler(const Square& square, u64 largest_side);
  void fill(Tile tile) const override;

  // Each cell as it was first read. The whole square must have been.
  Sample sample() const { return {order(), side_, side_, {cells_.begin(), cells_.end()}}; }

 private:
  const Square& square_;
  u64 side_;
  std::vector<std::pair<u64, u64>> places_;
  mutable std::vector<std::atomic<u64>> cells_;
};

// SVG elements in which a cell is 1 x 1, with the numbers if asked, and the line through them in
// order of value.
std::string heat_map(const Sample& sample, bool numbers, bool path = false);

// Heat maps and lines of text, placed on a white page. Lengths are in pixels.
struct Montage {
  static constexpr u64 map_side = 240, font_size = 14;  // the font is monospaced

  struct Map {
    u64 x, y;
    Sample sample;
    bool has_numbers;
  };
  struct Label {
    u64 x, y;  // where its baseline starts
    std::string text;
  };
  u64 width = 0, height = 0;
  std::vector<Map> maps{};
  std::vector<Label> labels{};
};

// The bytes of a PNG file. Unless it is very large, each pixel becomes 2 x 2, for print.
std::string png_of(const Montage& montage);

}  // namespace loshu

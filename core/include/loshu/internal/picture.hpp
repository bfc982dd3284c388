// Heat maps: small values are dark and large ones light, in a palette safe for the colour-blind.
#pragma once

#include <loshu/aspect.hpp>

#include <atomic>
#include <optional>
#include <string>
#include <vector>

namespace loshu {

// A grid of cells from a square that may be much larger. Each is taken at random from near its
// place, the same every time. Evenly spaced cells would fall in step with the square's own period,
// and show a pattern that it does not have. This way, detail that is too fine for the grid looks
// like speckle. An array with layers has a grid for each of its first few.
struct Sample {
  // A sample with room for at most largest_side² cells, which are all 0.
  static Sample plan(Shape shape, u64 largest_side);

  u64 layers() const { return cells.size() / (rows * cols); }
  bool is_whole() const { return cells.size() == shape.cell_count(); }

  // The layers are drawn like words on a page, with the width of a cell between them.
  u64 layers_across() const;
  u64 width() const { return layers_across() * (cols + 1) - 1; }
  u64 height() const { return ((layers() - 1) / layers_across() + 1) * (rows + 1) - 1; }
  Place place_of(u64 index) const;
  std::optional<u64> index_at(u64 y, u64 x) const;  // nothing between the layers, or outside

  Shape shape;             // of the array
  u64 rows = 0, cols = 0;  // of each layer
  std::vector<u64> cells{};
};

// A sample of the window, which lies in one layer, or else of the whole array.
Sample sample_of(const Square& square, std::optional<Rect> window, u64 largest_side);

// Wraps a square, and collects the cells that sample_of would take as another pass reads them.
class Sampler final : public Square {
 public:
  Sampler(const Square& square, u64 largest_side);
  void fill(Tile tile) const override;

  // Each cell as it was first read. The whole square must have been read.
  Sample sample() const { return {shape(), rows_, cols_, {cells_.begin(), cells_.end()}}; }

 private:
  Sampler(const Square& square, const Sample& plan);

  const Square& square_;
  u64 rows_, cols_;
  std::vector<Place> places_;  // within each layer
  mutable std::vector<std::atomic<u64>> cells_;
};

inline constexpr u64 largest_png_side = 1024;

// SVG elements in which a cell is 1 x 1, with the numbers if asked.
std::string heat_map(const Sample& sample, bool numbers);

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

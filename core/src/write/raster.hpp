// Drawing text needs fonts, and so Cairo. That is done in the module core/raster.
#pragma once

#include <loshu/tile.hpp>

#include <array>
#include <string>
#include <vector>

namespace loshu {

using Colour = std::array<std::uint8_t, 3>;

// Squares of colour, and then monospaced text, on a white page.
struct Raster {
  struct Box {
    double x, y, side;
    Colour colour;
  };
  struct Text {
    double x, y, size;  // y is the baseline
    Colour colour;
    std::string utf8;
    bool is_centred;
  };
  u64 width = 0, height = 0;
  u64 scale = 1;  // pixels for each unit of length
  std::vector<Box> boxes{};
  std::vector<Text> texts{};
};

// Appends the bytes of a PNG file. Throws Error.
extern "C" void loshu_draw_png(const Raster& raster, std::string& png);

}  // namespace loshu

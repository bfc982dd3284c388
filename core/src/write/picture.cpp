#include <loshu/internal/picture.hpp>

#include "module.hpp"
#include "parallel.hpp"
#include "write/raster.hpp"
#include "write/writers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <png.h>

#include <cmath>
#include <numeric>

namespace loshu {
namespace {

// Nine points of the viridis palette, whose lightness rises steadily.
constexpr std::array<Colour, 9> palette{{{68, 1, 84},
                                         {71, 45, 123},
                                         {59, 82, 139},
                                         {44, 114, 142},
                                         {33, 145, 140},
                                         {40, 174, 128},
                                         {94, 201, 98},
                                         {173, 220, 48},
                                         {253, 231, 37}}};

Colour colour_at(double level) {
  const double place = level * (palette.size() - 1);
  const auto low = std::min(static_cast<std::size_t>(place), palette.size() - 2);
  Colour colour{};
  for (std::size_t k = 0; k < colour.size(); ++k) {
    colour[k] = static_cast<std::uint8_t>(std::lround(
        std::lerp(palette[low][k], palette[low + 1][k], place - static_cast<double>(low))));
  }
  return colour;
}

// A sample with its range of values. The least is darkest. If it is negative, the cells are signed.
struct HeatMap : Sample {
  Wide least = 1, greatest = shape.cell_count();
  Scale scale{};
  Wide span = std::max<Wide>(greatest - least, 1);

  Wide value_at(u64 index) const {
    return least < 0 ? Wide{static_cast<i64>(cells[index])} : Wide{cells[index]};
  }

  // From 0 for the least value, to 1 for the greatest.
  double level_at(u64 index) const {
    return std::clamp(static_cast<double>(value_at(index) - least) / static_cast<double>(span), 0.0,
                      1.0);
  }
  bool is_dark_at(u64 index) const { return level_at(index) < 0.45; }

  // In hundredths of a cell, so that the widest number fits.
  std::size_t font_size() const {
    std::size_t digits = 1;
    for (u64 k = 0; k < cells.size(); ++k)
      digits = std::max(digits, scale.text(value_at(k)).size());
    return std::min<std::size_t>(46, 132 / digits);
  }
};

// One path for each of a few dozen shades is a fraction of the size of a rectangle for each cell.
std::string shaded_cells(const HeatMap& sample) {
  std::array<std::string, 64> strokes;
  constexpr double darkest_to_lightest = strokes.size() - 1;
  for (u64 k = 0; k < sample.cells.size(); ++k) {
    const auto shade = std::lround(sample.level_at(k) * darkest_to_lightest);
    const auto [y, x] = sample.place_of(k);
    strokes.at(static_cast<std::size_t>(shade)) += fmt::format("M{} {}.5h1", x, y);
  }
  std::string svg = R"(<g shape-rendering="crispEdges" stroke-width="1">)";
  for (std::size_t shade = 0; shade < strokes.size(); ++shade) {
    if (strokes[shade].empty()) continue;
    svg += fmt::format(R"(<path stroke="#{:02x}" d="{}"/>)",
                       fmt::join(colour_at(static_cast<double>(shade) / darkest_to_lightest), ""),
                       strokes[shade]);
  }
  return svg + "</g>\n";
}

// Drawn at 100 times the size, since browsers round tiny fonts.
std::string cell_numbers(const HeatMap& sample, bool haloed) {
  const std::size_t size = sample.font_size();
  std::string svg = fmt::format(
      R"svg(<g transform="scale(.01)" font-family="sans-serif" font-size="{}" text-anchor="middle"{}>)svg",
      size,
      haloed ? R"( paint-order="stroke" stroke="#fff" stroke-width="12" stroke-linejoin="round")"
             : "");
  for (u64 k = 0; k < sample.cells.size(); ++k) {
    const bool dark = sample.is_dark_at(k) && !haloed;
    const auto [y, x] = sample.place_of(k);
    svg += fmt::format(R"(<text x="{}" y="{}" fill="{}">{}</text>)", x * 100 + 50,
                       y * 100 + 50 + size * 35 / 100, dark ? "#fff" : "#000",
                       sample.scale.text(sample.value_at(k)));
  }
  return svg + "</g>\n";
}

std::string line_by_value(const HeatMap& sample) {
  std::vector<u64> places(sample.cells.size());
  std::iota(places.begin(), places.end(), 0);
  std::stable_sort(places.begin(), places.end(),
                   [&](u64 a, u64 b) { return sample.value_at(a) < sample.value_at(b); });
  std::string points;
  for (const u64 k : places)
    points += fmt::format("{}.5,{}.5 ", sample.place_of(k).col, sample.place_of(k).row);
  return fmt::format(
      R"(<g fill="none" stroke-linejoin="round" stroke-linecap="round">)"
      R"(<polyline stroke="#000" stroke-opacity=".55" stroke-width=".06" points="{0}"/>)"
      R"(<polyline stroke="#fff" stroke-width=".03" points="{0}"/></g>)"
      "\n",
      points);
}

std::string drawing_of(const HeatMap& sample, bool numbers, bool path) {
  return shaded_cells(sample) + (path ? line_by_value(sample) : "") +
         (numbers ? cell_numbers(sample, path) : "");
}

Sample sample_from_every_cell(const Square& square, u64 largest_side, unsigned threads) {
  const Sampler sampler(square, largest_side);
  for_each_tile(sampler, threads_or_all(threads), [](Tile /*tile*/) {});
  return sampler.sample();
}

}  // namespace

std::string heat_map(const Sample& sample, bool numbers) {
  return drawing_of({sample}, numbers, false);
}

std::string png_of(const Montage& montage) {
  constexpr u64 max_doubled_pixels = 4'000'000;
  constexpr Colour black{0, 0, 0}, white{255, 255, 255};
  const auto real = [](u64 length) { return static_cast<double>(length); };
  Raster raster{montage.width, montage.height,
                montage.width * montage.height <= max_doubled_pixels ? 2U : 1U};
  for (const auto& [left, top, sample, has_numbers] : montage.maps) {
    const HeatMap heat{sample};
    const double side = real(Montage::map_side) / real(std::max(sample.width(), sample.height()));
    const double size = side * real(heat.font_size()) / 100;
    for (u64 k = 0; k < sample.cells.size(); ++k) {
      const double x = real(left) + side * real(sample.place_of(k).col),
                   y = real(top) + side * real(sample.place_of(k).row);
      raster.boxes.push_back({x, y, side, colour_at(heat.level_at(k))});
      if (has_numbers)
        raster.texts.push_back({x + side / 2, y + side / 2 + 0.35 * size, size,
                                heat.is_dark_at(k) ? white : black, to_string(heat.value_at(k)),
                                true});
    }
  }
  for (const auto& [x, y, text] : montage.labels)
    raster.texts.push_back({real(x), real(y), real(Montage::font_size), black, text, false});
  std::string png;
  LOSHU_MODULE_FUNCTION("raster", loshu_draw_png)(raster, png);
  return png;
}

void write_svg(const Output& output) {
  const Grid& grid = output.grids.front();
  const HeatMap sample{sample_of(grid.square, output.options.window, largest_svg_side), grid.least,
                       grid.greatest, grid.scale};
  const u64 scale = std::clamp<u64>(640 / std::max(sample.height(), sample.width()), 32, 72);
  output.sink(fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" width="{}" height="{}">)"
      "\n{}</svg>\n",
      sample.width(), sample.height(), sample.width() * scale, sample.height() * scale,
      drawing_of(sample, true, output.options.path)));
}

void write_png(const Output& output) {
  const Grid& grid = output.grids.front();
  constexpr u64 side = largest_png_side;
  const HeatMap sample{output.is_audited
                           ? sample_from_every_cell(grid.square, side, output.options.threads)
                           : sample_of(grid.square, output.options.window, side),
                       grid.least, grid.greatest};
  const u64 width = sample.width(), height = sample.height();
  const u64 scale = std::max<u64>(side / std::max(height, width), 1);
  std::vector<Colour> pixels;
  for (u64 y = 0; y < height * scale; ++y) {
    for (u64 x = 0; x < width; ++x) {
      const auto index = sample.index_at(y / scale, x);
      pixels.insert(pixels.end(), scale,
                    index ? colour_at(sample.level_at(*index)) : Colour{255, 255, 255});
    }
  }

  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width * scale);
  image.height = static_cast<png_uint_32>(height * scale);
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    throw Error(fmt::format("could not encode the PNG: {}", image.message));
  output.sink({bytes.data(), size});
}

}  // namespace loshu

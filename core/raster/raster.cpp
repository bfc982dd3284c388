#include "write/raster.hpp"

#include <loshu/error.hpp>

#include <cairo.h>

#include <memory>

namespace loshu {

void loshu_draw_png(const Raster& raster, std::string& png) {
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(raster.width * raster.scale),
                                 static_cast<int>(raster.height * raster.scale)),
      cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context(cairo_create(surface.get()),
                                                                   cairo_destroy);
  cairo_t* pen = context.get();
  const auto use = [&](Colour colour) {
    cairo_set_source_rgb(pen, colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0);
  };
  cairo_scale(pen, static_cast<double>(raster.scale), static_cast<double>(raster.scale));
  use({255, 255, 255});
  cairo_paint(pen);

  cairo_set_antialias(pen, CAIRO_ANTIALIAS_NONE);  // or seams would show between cells
  for (const auto& [x, y, side, colour] : raster.boxes) {
    use(colour);
    cairo_rectangle(pen, x, y, side, side);
    cairo_fill(pen);
  }

  // Fonts may be set up for one kind of screen, with coloured fringes.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(pen, options);
  cairo_font_options_destroy(options);
  cairo_select_font_face(pen, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  for (const auto& [x, y, size, colour, utf8, is_centred] : raster.texts) {
    use(colour);
    cairo_set_font_size(pen, size);
    cairo_text_extents_t extents{};
    if (is_centred) cairo_text_extents(pen, utf8.c_str(), &extents);
    cairo_move_to(pen, x - extents.x_advance / 2, y);
    cairo_show_text(pen, utf8.c_str());
  }

  const auto append = [](void* bytes, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(bytes)->append(data, data + size);
    return CAIRO_STATUS_SUCCESS;
  };
  cairo_status_t status = cairo_status(pen);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream(surface.get(), append, &png);
  if (status != CAIRO_STATUS_SUCCESS)
    throw Error(std::string("could not draw the PNG: ") + cairo_status_to_string(status));
}

}  // namespace loshu

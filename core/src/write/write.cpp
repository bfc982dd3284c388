#include "scan/audit.hpp"
#include "write/writers.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// A digit of v - 1 in base n, plus 1.
class Component final : public Square {
 public:
  Component(const Square& square, bool high)
      : Square(square.order()), square_(square), high_(high) {}

  void fill(Tile tile) const override {
    square_.fill(tile);
    for (u64 r = 0; r < tile.rows; ++r) {
      for (u64& cell : std::span(tile.line(r), tile.cols))
        cell = (high_ ? (cell - 1) / order() : (cell - 1) % order()) + 1;
    }
  }

 private:
  const Square& square_;
  bool high_;
};

void set_scale(Grid& grid, const Square& square, const Scale& scale, Format format) {
  constexpr u64 measured_side = 64;  // beyond it, a wider cell only spoils the alignment
  grid.scale = scale;
  grid.text = [=](Wide value) {
    if (format == Format::json) return json_number(value, scale);
    return format == Format::latex ? latex_number(scale.text(value)) : scale.text(value);
  };
  const Rect area = grid.area;
  TileBuffer buffer;
  const Tile corner = buffer.view(square, {area.row, area.col, std::min(area.rows, measured_side),
                                           std::min(area.cols, measured_side)});
  for (u64 r = 0; r < corner.rows; ++r)
    for (const u64 cell : std::span(corner.line(r), corner.cols))
      grid.widest_fraction =
          std::max(grid.widest_fraction, scale.text(square.value_of(cell)).size());
}

}  // namespace

std::string json_number(Wide scaled, const Scale& scale) {
  const std::string text = scale.plain().text(scaled);
  return text.find('/') == std::string::npos ? text : '"' + text + '"';
}

void check_writable(Shape shape, const WriteOptions& options) {
  const Rect area = options.window.value_or(shape.sheet());
  const FormatInfo& format = format_info(options.format);
  using enum FormatInfo::Kind;
  if (options.window && (area.rows == 0 || area.cols == 0 || area.row >= shape.sheet().rows ||
                         area.row % shape.layer_rows() + area.rows > shape.layer_rows() ||
                         area.col + area.cols > shape.side()))
    throw Error(
        shape.is_square()
            ? fmt::format("the window runs outside the square, whose rows and columns are 1..{}",
                          shape.side())
            : "the window runs outside the " + title_of(shape));
  if (options.sums && shape.dimensions() > 2)
    throw Error("sums are written only for squares and rectangles");
  if (options.components && !shape.is_square())
    throw Error("components are written only for squares");
  if (options.sums && options.window) throw Error("sums need the whole square", Remedy::no_window);
  if (options.sums && format.kind != text_numbers)
    throw Error("sums need a text format, such as table or csv", Remedy::no_sums);
  if (options.components && format.is_picture())
    throw Error("components need a format of numbers, such as table or npy", Remedy::no_components);
  if (options.path && format.kind != drawing)
    throw Error("the path needs the svg format", Remedy::no_path);
  options.values.check(shape);
  if (format.kind == binary_numbers && !options.values.scale.is_whole())
    throw Error("npy cannot hold fractions exactly; choose a text format, such as csv or json");
  if (options.components && options.values != Progression{})
    throw Error("components are the digits of the values 1..n²", Remedy::normal_values);
  if ((options.ruled || options.document) && options.format != Format::latex)
    throw Error("a ruled grid or a document needs the latex format", Remedy::latex_format);
  // At twice this, TeX can run out of memory.
  constexpr u64 largest_document_side = 64;
  if (options.document && std::max(area.rows, area.cols) > largest_document_side)
    throw Error(fmt::format("a document is limited to {0} x {0} cells", largest_document_side),
                Remedy::window);
  if (format.kind == drawing &&
      (std::max(std::min(area.rows, shape.layer_rows()), area.cols) > largest_svg_side ||
       area.rows * area.cols > largest_svg_side * largest_svg_side)) {
    throw Error(fmt::format("an SVG shows every number, and is limited to {0} x {0} cells",
                            largest_svg_side),
                Remedy::png_or_window);
  }
}

bool write_square(const Square& square, const Verdict* verdict, const WriteOptions& options,
                  const ByteSink& sink) {
  if (verdict != nullptr && verdict->scale != options.values.scale) {
    WriteOptions scaled = options;
    scaled.values.scale = verdict->scale;
    return write_square(square, verdict, scaled, sink);
  }
  check_writable(square.shape(), options);
  if (options.sums && verdict == nullptr) throw Error("sums need a verdict");
  Audit audit = verdict != nullptr
                    ? Audit(square.shape(), verdict->orientation, verdict->canonical_digest)
                    : Audit();
  const Audited audited(square, audit);
  const Component high(audited, true), low(audited, false);
  const Rect area = options.window.value_or(square.whole());

  std::vector<Grid> grids{
      {audited, area, "square", "",
       verdict != nullptr ? verdict->least : options.values.least(square.shape()),
       verdict != nullptr ? verdict->greatest : options.values.greatest(square.shape()),
       options.sums ? &verdict->sums : nullptr}};
  if (!options.values.scale.is_whole())
    set_scale(grids[0], square, options.values.scale, options.format);
  if (options.components) {
    grids.push_back(
        {high, area, "high", "high digits: (v-1) div n + 1", 1, square.order(), nullptr});
    grids.push_back({low, area, "low", "low digits: (v-1) mod n + 1", 1, square.order(), nullptr});
  }

  write_output({grids, options, sink, verdict != nullptr && !options.window});
  return audit.agrees();
}

}  // namespace loshu

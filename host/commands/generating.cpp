#include "commands/generating.hpp"

#include <loshu/orders.hpp>

#include "display/stages.hpp"
#include "runner/rebuild.hpp"
#include "squares/generate.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// A PNG samples a million cells at any order; verifying all of them soon takes far longer.
constexpr u64 max_verified_png_cells = u64{1} << 32;

Rect parse_window(const std::string& text, Shape shape) {
  const unsigned layer_axes = shape.dimensions() - 2;
  const auto refuse = [&] {
    std::string names, numbers;
    for (unsigned axis = 0; axis < layer_axes; ++axis) {
      names += "LAYER,";
      numbers += "1,";
    }
    return Error(fmt::format("'{}' should be {}ROWS,COLS counted from 1, as in {}1..5,11..20", text,
                             names, numbers));
  };
  std::vector<OrderRange> ranges;
  try {
    ranges = parse_orders(text);
  } catch (const Error&) {
    throw refuse();
  }
  if (ranges.size() != shape.dimensions()) throw refuse();
  Coordinates corner{};
  for (unsigned axis = 0; const OrderRange& range : ranges) {
    if (range.step != 1 || (axis < layer_axes && range.count() > 1)) throw refuse();
    if (layer_axes > 0 && range.last > shape.side())
      throw Error("the window runs outside the " + title_of(shape));
    corner[axis++] = range.first - 1;
  }
  return {shape.row_of(corner), ranges.back().first - 1, ranges[layer_axes].count(),
          ranges.back().count()};
}

}  // namespace

Write write_request(std::string_view shape_text, const Options& given) {
  const Shape shape = parse_shape(shape_text, given.dimensions());
  const auto file = given.value("output");
  const WriteOptions options{
      .format = given.format_for(file),
      .window = given.parsed("window", std::optional<Rect>(),
                             [&](const std::string& text) { return parse_window(text, shape); }),
      .sums = given.has("sums"),
      .components = given.has("components"),
      .path = given.has("path"),
      .ruled = given.has("ruled"),
      .document = given.has("document"),
      .values = given.progression()};
  if (given.has("measure") && options.window)
    throw Error("a measure needs the whole square; leave out --measure or --window");
  if (given.has("measure") && !options.values.scale.is_whole())
    throw Error(Measurer::refusal_of_fractions().reason + "; leave out --measure");
  if (given.has("explain")) check_explainable(shape, options);
  check_writable(shape, options);
  const bool samples = format_info(options.format).kind == FormatInfo::Kind::sampled_image;
  return {.job = {{}, shape, given.settings()},
          .options = options,
          .required = given.parsed("require", Properties{}, parse_properties),
          .verify_first =
              !options.window && (!samples || shape.cell_count() <= max_verified_png_cells)};
}

void set_method(Write& request, Plugins& plugins, const std::optional<std::string>& named) {
  request.job.variant = pick_method(plugins, request, named);
  request.job.name = request.job.variant.shown();
}

MeasureResults measure_written(Plugins& plugins, const Write& request,
                               const std::optional<Verdict>& verdict) {
  const Measurer measurer(plugins, request.job.settings);
  Record job{request.job, {}, {verdict}};
  restore_cells(plugins, measurer, {&job, 1});
  SquareToMeasure square{job.shape, {}, true, &job.measures};
  if (!job.cells.empty()) {
    const Matrix normal(job.shape, job.cells);
    square = SquareToMeasure::of(ProgressionView(normal, request.options.values), job.measures);
  }
  measurer.measure_one(std::move(square));
  return job.measures;
}

}  // namespace loshu::host

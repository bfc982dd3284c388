#include "commands/generating.hpp"

#include <loshu/orders.hpp>

#include "display/stages.hpp"
#include "runner/rebuild.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// A PNG samples a million cells at any order; verifying all of them soon takes far longer.
constexpr u64 largest_verified_png = 65'536;

Rect parse_window(const std::string& text) {
  const auto refuse = [&] {
    return Error(fmt::format("'{}' should be ROWS,COLS counted from 1, as in 1..5,11..20", text));
  };
  std::vector<OrderRange> ranges;
  try {
    ranges = parse_orders(text);
  } catch (const Error&) {
    throw refuse();
  }
  if (ranges.size() != 2 || ranges[0].step != 1 || ranges[1].step != 1) throw refuse();
  return {ranges[0].first - 1, ranges[1].first - 1, ranges[0].count(), ranges[1].count()};
}

}  // namespace

Write write_request(std::string_view order_text, const Options& given) {
  const u64 order = parse_order(order_text);
  const auto file = given.value("output");
  const WriteOptions options{.format = given.format_for(file),
                             .window = given.parsed("window", std::optional<Rect>(), parse_window),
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
  if (given.has("explain")) check_explainable(order, options);
  check_writable(order, options);
  const bool samples = format_info(options.format).kind == FormatInfo::Kind::sampled_image;
  return {.job = {{}, order, given.settings()},
          .options = options,
          .required = given.parsed("require", Properties{}, parse_properties),
          .verify_first = !options.window && (!samples || order <= largest_verified_png)};
}

MeasureResults measure_written(Plugins& plugins, const Write& request,
                               const std::optional<Verdict>& verdict) {
  const Measurer measurer(plugins, request.job.settings);
  Record job{request.job, {}, {verdict}};
  restore_cells(plugins, measurer, {&job, 1});
  SquareToMeasure square{job.order, {}, true, &job.measures};
  if (!job.cells.empty()) {
    const Matrix normal(job.order, job.cells);
    square = SquareToMeasure::of(ProgressionView(normal, request.options.values), job.measures);
  }
  measurer.measure_one(std::move(square));
  return job.measures;
}

}  // namespace loshu::host

// Each method's values of each measure, and why any are missing.
#include "document/render.hpp"
#include "report/experiment_report.hpp"

namespace loshu::host {
namespace {

// A column of a table: one measure at one order.
struct MeasureAt {
  const MeasureSummary* measure;
  Shape shape;
};

Cell value_cell(const MeasureSummary::Series& series, Shape shape) {
  const auto found = series.by_shape.find(shape);
  if (found == series.by_shape.end()) return {"-", Tone::faint};
  const auto& [values, missing] = found->second;
  const Text range = values.size() > 0 ? values.range(&Number::brief) : "";
  if (!missing) return range;
  const Text why =
      is_fault(*missing) ? Text{name_of(*missing), Tone::bad} : Text{"no value", Tone::faint};
  return join({range, why}, "; ");
}

// Every measure has the same series.
Table measure_table(Text corner, std::span<const MeasureAt> columns, bool is_one_shape) {
  Table table{{{std::move(corner)}}};
  for (const auto& [measure, shape] : columns)
    table.columns.push_back({is_one_shape ? measure->name : to_string(shape), true});
  const auto& all_series = columns[0].measure->series;
  for (std::size_t k = 0; k < all_series.size(); ++k) {
    Row& row = table.rows.emplace_back(Row{all_series[k].name});
    if (all_series[k].is_sweep) row[0] += "*";
    for (const auto& [measure, shape] : columns)
      row.push_back(value_cell(measure->series[k], shape));
  }
  return table;
}

// Splits the orders into runs whose tables fit a terminal. It stops after `limit` runs.
std::vector<std::vector<MeasureAt>> runs_of_shapes(const MeasureSummary& measure,
                                                   std::size_t first_width, std::size_t limit) {
  for (const auto& series : measure.series)
    first_width = std::max(first_width, std::min(width_of(series.name) + 1, widest_name));
  std::vector<std::vector<MeasureAt>> runs;
  std::size_t used = terminal_width;
  for (const Shape shape : measure.shapes) {
    std::size_t width = to_string(shape).size();
    for (const auto& series : measure.series)
      width = std::max(width, value_cell(series, shape).plain().size());
    if (used + column_gap + width > terminal_width) {
      if (runs.size() == limit) break;
      runs.emplace_back();
      used = column_gap + first_width;
    }
    runs.back().push_back({&measure, shape});
    used += column_gap + width;
  }
  return runs;
}

Blocks tables_by_shape(const ExperimentReport& report, const MeasureSummary& measure) {
  const std::string corner = measure.name + ", at " + report.summary.size_noun();
  Blocks blocks;
  std::size_t shown = 0;
  for (const auto& columns : runs_of_shapes(measure, corner.size(), report.limit(1, 12))) {
    blocks.add(measure_table({corner, Tone::strong}, columns, false));
    shown += columns.size();
  }
  blocks.add(report.omission(measure.shapes.size() - shown, report.with_size_noun("larger"),
                             passed_jobs()));
  return blocks;
}

// 0 if it is odd, 1 for 4k, and 2 for 4k+2.
std::size_t kind_of_order(u64 order) {
  if (order % 2 == 1) return 0;
  return order % 4 == 0 ? 1 : 2;
}

// A panel for each method, as many would hide one another. Constructions go by the kind of order,
// and so does what they give, so each kind has a line of its own.
Blocks measure_chart(const ExperimentReport& report, const MeasureSummary& measure) {
  constexpr std::size_t max_panels = 24;
  Chart chart{measure.name + ", by " + report.summary.size_noun()};
  const auto shown = take_first(measure.series, max_panels);
  for (const auto& series : shown) {
    Chart::Panel panel{series.name, {{"odd orders"}, {"orders 4k"}, {"orders 4k+2"}}};
    for (const auto& [shape, found] : series.by_shape)
      if (const Distribution& values = found.values; values.size() > 0)
        panel.series[kind_of_order(shape.side())].points.push_back(
            {shape, values.median(), values.least(), values.greatest()});
    if (std::ranges::any_of(panel.series, [](auto& line) { return !line.points.empty(); }))
      chart.panels.push_back(std::move(panel));
    if (series.is_sweep) chart.note = "For a sweep, a dot is the median, and its bar the range.";
  }
  return Blocks::of({std::move(chart), report.omission(measure.series.size() - shown.size(),
                                                       "more panel", passed_jobs())});
}

// Faults have a command that shows one again. The others are squares that a measure declined.
Blocks missing_values(const MissingValues& missing, bool are_faults) {
  Blocks blocks;
  for (const auto& [key, group] : missing.groups) {
    if (group.first_error.is_fault() != are_faults) continue;
    blocks.add(Paragraph{{group.describe(), are_faults ? Tone::bad : Tone::plain}});
    if (are_faults) blocks.add(Verbatim{{{"$ " + group.command, Tone::faint}}});
  }
  return blocks;
}

}  // namespace

void ExperimentReport::add_measures() {
  const std::vector<MeasureSummary>& measures = summary.measures;
  if (measures.empty()) return;
  main.add_all(missing_values(summary.missing_values, true));
  const MeasureSummary& first = measures[0];
  if (first.shapes.size() == 1) {
    const Shape shape = *first.shapes.begin();
    std::vector<MeasureAt> columns;
    columns.reserve(measures.size());
    for (const MeasureSummary& measure : measures) columns.push_back({&measure, shape});
    main.add(measure_table(summary.by_shape.size() == 1 ? "method" : "at " + title_of(shape),
                           columns, true));
  } else {
    if (options.details)
      for (const MeasureSummary& measure : measures) main.add_all(measure_chart(*this, measure));
    for (const MeasureSummary& measure : measures) main.add_all(tables_by_shape(*this, measure));
  }
  const auto remark = [&](bool is_needed, const char* text) {
    if (is_needed) main.add(Paragraph{{text, Tone::faint}});
  };
  remark(std::ranges::any_of(first.series, &MeasureSummary::Series::is_sweep),
         "* From the least to the greatest, over its variants that passed.");
  remark(std::ranges::any_of(measures, &MeasureSummary::has_long_integers),
         "Long integers are rounded here. --json and query give every digit.");
  main.add(
      omission(first.series_count - first.series.size(), "more measured variant", passed_jobs()));
  main.add_all(missing_values(summary.missing_values, false));
}

}  // namespace loshu::host

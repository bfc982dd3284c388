// summary.csv has a column for each field of a record, unless the field's line says no_column.
#include "model/json.hpp"
#include "report/reports.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <cmath>

namespace loshu::host {
namespace {

// Scripts count on the places of these. Any other column comes after them.
constexpr std::string_view released_columns =
    "experiment,label,method,spec,order,status,reason,properties,constant,normality_check,digest,"
    "canonical_digest,repeats,wall_seconds,wall_seconds_min,wall_seconds_spread,"
    "construct_cpu_seconds,cells_per_second,peak_bytes,ratio_to_fastest,timing_note";

double least_wall_seconds(const OrderSummary& order) {
  double least = HUGE_VAL;
  for (const Record* job : order.ranked) least = std::min(least, job->timing->wall.median);
  return least;
}

Json cells_of(Record job, const OrderSummary& order, double least_wall) {
  if (!job.passed()) job.timing.reset();  // a square that failed is not ranked
  JsonWriter writer{.for_csv = true};
  fields(job, writer);
  writer("cells_per_second", job.timing ? job.cells_per_second() : 0, null_if_empty);
  writer("ratio_to_fastest", job.timing ? job.timing->wall.median / least_wall : 0, null_if_empty);
  writer("build_ratio_to_fastest",
         job.timing && order.by_building ? order.ratio_to_fastest(job) : 0, null_if_empty);
  return std::move(writer.object);
}

std::string cell_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  if (!value.is_array() && !value.is_null()) return json_text(value);
  Words items;
  for (const Json& item : value) items.push_back(cell_text(item));
  return joined(items, " ");
}

}  // namespace

std::string summary_csv(const Summary& summary) {
  Words columns = split(released_columns, ',');
  for (const Json blank = cells_of({}, {}, 0); const auto& cell : blank.items())
    if (std::ranges::count(columns, cell.key()) == 0) columns.push_back(cell.key());

  std::string text = joined(columns, ",") + "\n";
  for (const ExperimentSummary& experiment : summary.experiments) {
    for (const OrderSummary& order : experiment.orders) {
      const double least_wall = least_wall_seconds(order);
      for (const Record* job : order.all_jobs) {
        const Json cells = cells_of(*job, order, least_wall);
        for (const std::string& column : columns) text += csv_field(cell_text(cells[column])) + ',';
        text.back() = '\n';
      }
    }
  }
  return text;
}

}  // namespace loshu::host

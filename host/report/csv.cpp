// summary.csv has a column for each field of a record, unless the field's line says no_column.
#include "model/json.hpp"
#include "report/files.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <numeric>
#include <unordered_map>

namespace loshu::host {
namespace {

// Scripts count on the places of these. Any other column comes after them.
constexpr std::string_view released_columns =
    "experiment,label,method,spec,order,status,reason,properties,constant,normality_check,digest,"
    "canonical_digest,repeats,wall_seconds,wall_seconds_min,wall_seconds_spread,"
    "construct_cpu_seconds,cells_per_second,peak_bytes,ratio_to_fastest,timing_note";

std::string cell_text(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  if (!value.is_array()) return json_text(value);
  Words items;
  for (const Json& item : value) items.push_back(cell_text(item));
  return joined(items, " ");
}

// Each column's name and cell, in the order of the fields.
struct CsvRow {
  // A square that failed is not ranked, so its times are left out.
  CsvRow(Record job, const OrderSummary& order) {
    if (!job.passed()) job.timing.reset();
    fields(job, *this);
    blank = !job.timing;
    derived("cells_per_second", job.cells_per_second());
    derived("ratio_to_fastest", blank ? 0 : order.ratio_to_fastest(job));
  }

  void operator()(const char* name, const auto& value, unsigned style = 0) {
    if ((style & no_column) != 0) return;
    // Bare, a spreadsheet would take some digests for numbers.
    const char* prefix = (style & as_hex) != 0 ? "0x" : "";
    names.push_back(name);
    cells.push_back(blank ? "" : csv_field(prefix + cell_text(JsonWriter::of(value, style))));
  }
  void derived(const char* name, const auto& value, unsigned style = 0) {
    (*this)(name, value, style);
  }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    blank = !value;
    fields(value ? *value : value.emplace(), *this);
    if (std::exchange(blank, false)) value.reset();
  }

  std::vector<std::string_view> names;
  Words cells;
  bool blank = false;
};

}  // namespace

std::string summary_csv(const Summary& summary) {
  const auto names = CsvRow({}, {}).names;
  const Words released = split(released_columns, ',');
  std::vector<std::size_t> columns(names.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::ranges::stable_sort(columns, {},
                           [&](std::size_t c) { return std::ranges::find(released, names[c]); });

  std::string text;
  const auto add_line = [&](const auto& cells) {
    for (const std::size_t c : columns) (text += cells[c]) += c == columns.back() ? '\n' : ',';
  };
  add_line(names);
  for (const ExperimentSummary& experiment : summary.experiments) {
    std::unordered_map<u64, Jobs> by_order;
    for (const MethodSummary& method : experiment.methods)
      for (const Record* job : method.jobs) by_order[job->order].push_back(job);
    for (const OrderSummary& order : experiment.orders)
      for (const Record* job : by_order[order.order]) add_line(CsvRow(*job, order).cells);
  }
  return text;
}

}  // namespace loshu::host

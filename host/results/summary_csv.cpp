#include "results/summary_csv.hpp"

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include <charconv>
#include <fstream>

namespace loshu::host {
namespace {

template <class T>
std::string cell_of(const T& value, unsigned style = 0) {
  if constexpr (is_a<T, std::optional>) {
    return value ? cell_of(*value, style) : "";
  } else if constexpr (std::is_same_v<T, Value>) {
    return csv_value(text_of(value));  // a method's float parameter is stored as a text
  } else if constexpr (std::is_same_v<T, Properties>) {
    std::string names;
    value.for_each(
        [&](Property one) { names.append(names.empty() ? "" : " ").append(name_of(one)); });
    return names;
  } else if constexpr (std::is_same_v<T, LinearCoefficients>) {
    return fmt::format("{}", fmt::join(value, " "));
  } else if constexpr (std::is_same_v<T, Shape>) {
    return sides_text(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "1" : "0";
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    std::array<char, 16> digits{};
    return {digits.data(),
            std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 6).ptr};
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return csv_text(value);
  } else if constexpr (std::is_same_v<T, Wide> || std::is_integral_v<T>) {
    // With no 0x, a spreadsheet would take some digests for numbers.
    if ((style & as_hex) != 0)
      return fmt::format(FMT_COMPILE("0x{:016x}"), static_cast<u64>(value));
    return csv_number(to_string(Wide{value}));
  } else {
    return "";  // such a field has no column
  }
}

// Follows a list of fields, and appends a cell and a comma for each that has a column.
struct RowBuilder {
  enum class Content { names, values, blanks };

  void operator()(std::string_view name, const auto& value, unsigned style = 0) {
    if ((style & no_column) != 0) return;
    if (content == Content::names) text += name;
    if (content == Content::values) text += cell_of(value, style);
    text += ',';
  }
  void derived(const auto&... arguments) { (*this)(arguments...); }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    const bool is_shown = value && (has_passed || !std::is_same_v<T, Timing>);
    if (is_shown) return fields(*value, *this);
    T unset;
    RowBuilder rest{text, content == Content::names ? content : Content::blanks, has_passed};
    fields(unset, rest);
  }

  std::string& text;
  Content content;
  bool has_passed;  // a square that failed is given no times
};

// The columns that come before the parameters, each with a comma after it.
std::string fixed_columns(const Record& job, RowBuilder::Content content) {
  std::string text;
  RowBuilder column{text, content, job.passed()};
  fields(const_cast<Record&>(job), column);
  std::optional<double> rate;
  if (job.passed() && job.timing)
    rate = static_cast<double>(job.shape.cell_count()) / job.timing->wall.median;
  column("cells_per_second", rate);
  // Only a square that passed counts, so that a column's sum is the count in the summary.
  Properties::all().for_each([&](Property one) {
    const bool is_tested = job.passed() && job.verdict && job.verdict->tested().has(one);
    column(name_of(one), is_tested ? std::optional(job.verdict->holds.has(one)) : std::nullopt);
  });
  return text;
}

// A value for each measure, and then why any has none.
std::string measure_columns(const MeasureResults& results, const Strings& measures) {
  std::string text;
  Strings errors;
  for (const std::string& name : measures) {
    if (const Number* value = results.value_of(name))
      text += value->is_real() ? value->text() : csv_number(value->text());
    if (const Outcome* error = results.errors.find(name))
      errors.push_back(name + ": " + error->describe());
    text += ',';
  }
  return measures.empty() ? "" : text + csv_text(join(errors, "; ")) + ',';
}

}  // namespace

void SummaryCsv::add(const Record& job) {
  Strings cells(parameters_.size());
  for (const auto& [key, value] : job.variant.params) {
    const auto column =
        static_cast<std::size_t>(std::ranges::find(parameters_, key) - parameters_.begin());
    if (column == parameters_.size()) parameters_.push_back(key);
    cells.resize(parameters_.size());
    cells[column] = cell_of(value);
  }
  std::string line =
      fixed_columns(job, RowBuilder::Content::values) + measure_columns(job.measures, measures_);
  for (const std::string& cell : cells) line += cell + ',';
  if (rows_.empty()) spool_ = File::scratch(folder_);
  spool_writer_.write_line(line);

  PendingRow& row = rows_.emplace_back(PendingRow{cells.size()});
  if (!job.passed() || !job.timing) return;
  row.seconds = job.timing->build.median;
  double& fastest = fastest_.try_emplace({job.experiment, job.shape}, row.seconds).first->second;
  fastest = std::min(fastest, row.seconds);
  row.fastest = &fastest;
}

void SummaryCsv::write(const ByteSink& sink) {
  const std::string fixed = fixed_columns({}, RowBuilder::Content::names),
                    last = "ratio_to_fastest";
  Strings taken = split(fixed + last, ',') + Strings{"measure_errors"};
  const auto add_heading = [&](const std::string& name, std::string_view prefix) {
    const bool is_taken = std::ranges::count(taken, name) > 0;
    sink(csv_text(taken.emplace_back(is_taken ? std::string(prefix) + name : name)) + ',');
  };
  sink(fixed);
  for (const std::string& name : measures_) add_heading(name, measure_prefix);
  if (!measures_.empty()) sink("measure_errors,");
  for (const std::string& key : parameters_) add_heading(key, parameter_prefix);
  sink(last + '\n');

  spool_writer_.flush();
  std::ifstream spool(spool_.proc_path());
  std::string line;
  for (const PendingRow& row : rows_) {
    if (!std::getline(spool, line)) throw FileError("cannot read a temporary file");
    line.append(parameters_.size() - row.parameter_count, ',');
    if (row.fastest != nullptr && *row.fastest > 0) line += cell_of(row.seconds / *row.fastest);
    sink(line += '\n');
  }
}

}  // namespace loshu::host

// It has a column for each field of a record, unless the field's line says no_column. Then come one
// for each property, and one for each parameter.
#include "report/csv.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstring>

namespace loshu::host {
namespace {

// Scripts count on the places of these. Any other column comes after them.
constexpr std::string_view released_columns =
    "experiment,label,method,spec,order,status,reason,properties,constant,normality_check,digest,"
    "canonical_digest,repeats,wall_seconds,wall_seconds_min,wall_seconds_spread,"
    "construct_cpu_seconds,cells_per_second,peak_bytes,ratio_to_fastest,timing_note";
constexpr std::string_view wall_ratio = "ratio_to_fastest", build_ratio = "build_ratio_to_fastest";

template <class T>
void append_cell(TextBuffer& row, const T& value, unsigned style = 0) {
  if constexpr (is_a<T, std::optional>) {
    if (value) append_cell(row, *value, style);
  } else if constexpr (std::is_same_v<T, Value>) {
    const auto* number = std::get_if<i64>(&value);
    number != nullptr ? append_cell(row, *number) : append_cell(row, text_of(value));
  } else if constexpr (std::is_same_v<T, Properties>) {
    value.for_each([&](Property one) { row.put(name_of(one)), row.put(' '); });
    if (!value.empty()) row.cut_to(row.size() - 1);
  } else if constexpr (std::is_same_v<T, LinearCoefficients>) {
    for (const u64 number : value) append_cell(row, number), row.put(' ');
    row.cut_to(row.size() - 1);
  } else if constexpr (std::is_enum_v<T>) {
    row.put(name_of(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    std::array<char, 16> room{};
    row.put({room.data(),
             std::to_chars(room.begin(), room.end(), value, std::chars_format::general, 6).ptr});
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    put_csv_field(row, value);
  } else if constexpr (std::is_same_v<T, Wide>) {
    put_csv_integer(row, to_string(value));
  } else if constexpr (std::is_integral_v<T>) {
    // With no 0x, a spreadsheet would take some digests for numbers.
    if ((style & as_hex) != 0) return row.put("0x"), row.put_hex(static_cast<u64>(value));
    const fmt::format_int digits(value);
    put_csv_integer(row, {digits.data(), digits.size()});
  }
}

// Walks a list of fields, and calls `visit` with the name of each column and what makes its cell.
template <class Visit>
struct ColumnWalk {
  template <class T>
  void operator()(std::string_view name, const T& value, unsigned style = 0) {
    if ((style & no_column) != 0) return;
    visit(name, [&](TextBuffer& row) {
      if (!is_blank) append_cell(row, value, style);
    });
  }
  void derived(const auto&... arguments) { (*this)(arguments...); }
  template <class T>
  void part(const char* /*name*/, std::optional<T>& value) {
    static T unset;
    // A square that failed is not ranked.
    const bool is_hidden = std::is_same_v<T, Timing> && !has_passed;
    const bool outer = std::exchange(is_blank, is_blank || !value || is_hidden);
    fields(value ? *value : unset, *this);
    is_blank = outer;
  }

  Visit visit;
  bool has_passed, is_blank = false;
};

template <class Visit>
void for_each_column(const Record& job, Visit visit) {
  ColumnWalk<Visit> column{visit, job.passed()};
  fields(const_cast<Record&>(job), column);
  const bool is_ranked = job.passed() && job.timing;
  column("cells_per_second", is_ranked ? std::optional(job.cells_per_second()) : std::nullopt);
  for (const std::string_view ratio : {wall_ratio, build_ratio}) visit(ratio, [](TextBuffer&) {});
  Properties::all().for_each([&](Property one) {
    visit(name_of(one), [&](TextBuffer& row) {
      if (job.verdict && !job.verdict->undecided.has(one))
        row.put(job.verdict->holds.has(one) ? '1' : '0');
    });
  });
}

}  // namespace

SummaryCsv::SummaryCsv(fs::path folder)
    : folder_(std::move(folder)), columns_(split(released_columns, ',')) {
  for_each_column({}, [&](std::string_view name, const auto& /*make*/) {
    auto column = std::ranges::find(columns_, name);
    if (column == columns_.end()) column = columns_.emplace(column, name);
    column_of_field_.push_back(static_cast<std::size_t>(column - columns_.begin()));
  });
  cells_.resize(columns_.size());
  std::ranges::transform(
      std::array{wall_ratio, build_ratio}, ratio_columns_.begin(), [&](auto name) {
        return static_cast<std::size_t>(std::ranges::find(columns_, name) - columns_.begin());
      });
}

void SummaryCsv::make_cells(const Record& job) {
  for (TextBuffer& cell : cells_) cell.clear();
  auto column = column_of_field_.begin();
  for_each_column(job,
                  [&](std::string_view /*name*/, const auto& make) { make(cells_[*column++]); });
  for (const auto& [key, value] : job.choice.params) {
    const auto [place, is_new] = parameter_places_.try_emplace(key, cells_.size());
    if (is_new) parameters_.push_back(key), cells_.emplace_back();
    append_cell(cells_[place->second], value);
  }
}

std::size_t SummaryCsv::copy_cells(std::size_t first, std::size_t end) {
  const std::size_t before = block_.size();
  for (; first < end; ++first) block_.put(cells_[first].text()), block_.put(',');
  return block_.size() - before;
}

void SummaryCsv::add(const Record& job) {
  make_cells(job);
  Waiting row{.cells = cells_.size()};
  if (job.passed() && job.timing) {
    const auto& build = job.timing->build;
    Fastest& fastest = fastest_[{job.experiment, job.order}];
    row = {&fastest, job.timing->wall.median, build ? build->median : 0, row.cells};
    fastest = {std::min(fastest.wall, row.wall), std::min(fastest.build, row.build)};
  }
  const std::size_t start = block_.size();
  block_.extend(sizeof row);
  const auto [wall_column, build_column] = ratio_columns_;
  row.sizes = {copy_cells(0, wall_column), copy_cells(wall_column, build_column),
               copy_cells(build_column, cells_.size())};
  std::memcpy(&block_[start], &row, sizeof row);

  if (block_.size() < 1 << 18) return;
  if (spooled_sizes_.empty()) spool_ = File::scratch(folder_);
  spool_.write(block_.text());
  spooled_sizes_.push_back(block_.size());
  block_.clear();
}

void SummaryCsv::write(const File& file) const {
  TextBuffer rows;
  for (const std::string& column : columns_) rows.put(column), rows.put(',');
  for (const std::string& key : parameters_) {
    put_csv_field(rows, std::ranges::count(columns_, key) > 0
                            ? fmt::format("{}{}", parameter_prefix, key)
                            : key);
    rows.put(',');
  }
  rows.back() = '\n';
  const auto write_block = [&](std::string_view block) {
    complete_rows(block, rows);
    file.write(rows.text());
    rows.clear();
  };
  for (u64 offset = 0; const std::size_t size : spooled_sizes_)
    write_block(spool_.read_at(std::exchange(offset, offset + size), size));
  write_block(block_.text());
}

void SummaryCsv::complete_rows(std::string_view block, TextBuffer& rows) const {
  const auto take = [&](std::size_t size) {
    return std::exchange(block, block.substr(size)).substr(0, size);
  };
  while (!block.empty()) {
    Waiting row;
    std::memcpy(&row, take(sizeof row).data(), sizeof row);
    rows.put(take(row.sizes[0]));
    if (row.fastest != nullptr) append_cell(rows, row.wall / row.fastest->wall);
    rows.put(take(row.sizes[1]));
    if (row.fastest != nullptr && row.fastest->build > 0)
      append_cell(rows, row.build / row.fastest->build);
    rows.put(take(row.sizes[2]));
    rows.put(std::string(cells_.size() - row.cells, ','));
    rows.back() = '\n';
  }
}

}  // namespace loshu::host

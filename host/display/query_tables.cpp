#include "display/query_tables.hpp"

#include "summary/observations.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Collects one row's cells, each with its column. The first row's columns become the table's.
struct RowWriter {
  void operator()(Column column, Cell cell) {
    if (!writer) columns.push_back(std::move(column));
    row.push_back(std::move(cell));
  }
  // Its heading is the measure's name, unless a column has that already.
  void of_measure(const std::string& name, Cell cell) {
    const auto is_named = [&](const Column& column) { return column.heading.plain() == name; };
    const bool is_taken = std::ranges::any_of(columns, is_named) || property_named(name);
    (*this)({is_taken ? std::string(measure_prefix) + name : name, true}, std::move(cell));
  }

  void write() {
    if (!writer)
      writer.emplace(columns, output.columns, output.format, output.sink, output.has_colour);
    writer->add(std::move(row));
  }

  std::optional<TableWriter>& writer;
  const TableOutput& output;
  std::vector<Column> columns{};
  Row row{};
};

// A terminal is told of an empty table. Any other format gets no text at all.
void finish_table(std::optional<TableWriter>& writer, const TableOutput& output) {
  if (writer) return writer->finish();
  if (output.format == Format::table) output.sink("No job matches.\n");
}

std::string value_or_dash(const Value* value) {
  return value == nullptr || std::holds_alternative<std::monostate>(*value) ? "-" : text_of(*value);
}

// Integers are exact. Only for people is a real rounded.
std::string text_in_table(const Number& value, const TableOutput& output) {
  return value.is_real() && output.format != Format::csv ? value.brief() : value.text();
}

Cell measure_cell(const MeasureResults& results, const std::string& name,
                  const TableOutput& output) {
  if (const Number* value = results.value_of(name)) return text_in_table(*value, output);
  const Outcome* error = results.errors.find(name);
  if (error == nullptr) return output.format == Format::csv ? "" : "-";
  return {name_of(error->status), error->is_fault() ? Tone::bad : Tone::faint};
}

// "associative; not tested for bimagic"
std::string describe_properties(const JobStats& job) {
  std::string found = join((job.holds - Properties::basic()).names());
  if (job.undecided.empty()) return found;
  return (found.empty() ? found : found + "; ") + describe_untested(job.undecided, job.defined);
}

}  // namespace

void JobColumns::add(const Record& job) {
  counts.add(JobStats::of(job));
  for (const Param& param : job.variant.params) {
    const auto known =
        std::ranges::find(parameters, param.key, [](auto& one) { return one.first.key; });
    if (known == parameters.end())
      parameters.emplace_back(param, false);
    else
      known->second |= known->first.value != param.value;
  }
}

JobTable::JobTable(const Plan& plan, Strings measures, std::optional<JobColumns> columns,
                   TableOutput output)
    : measures_(std::move(measures)),
      columns_(std::move(columns)),
      output_(std::move(output)),
      kinds_(plan.kinds()),
      shows_experiment_(plan.experiments.size() > 1) {
  for (const Experiment& experiment : plan.experiments)
    shows_times_ |=
        Job{.shape = std::ranges::max(experiment.shapes), .settings = experiment.settings}
            .is_timed();
}

void JobTable::add(const Record& job) {
  const JobStats stats = JobStats::of(job);
  stats_.add(stats);
  RowWriter cell{writer_, output_};
  if (shows_experiment_) cell({"experiment"}, job.experiment);
  cell({size_word(kinds_), true}, to_string(job.shape));
  cell({"method"}, columns_ ? job.label.value_or(job.variant.method) : job.name);
  if (columns_)
    for (const auto& [first, varies] : columns_->parameters)
      if (varies)
        cell({first.key, std::holds_alternative<i64>(first.value)},
             value_or_dash(job.variant.find(first.key)));
  cell({"status"}, {name_of(job.status), job.passed()   ? Tone::good
                                         : job.failed() ? Tone::bad
                                                        : Tone::plain});
  for (const std::string& name : measures_)
    cell.of_measure(name, measure_cell(job.measures, name, output_));
  if (shows_times_) {
    const bool has_time = job.passed() && job.timing;
    cell({"build", true}, has_time ? format_seconds(job.timing->build.median) : "");
    cell({"total", true}, has_time ? format_seconds(job.timing->wall.median) : "");
  }
  if (columns_) {
    (columns_->counts.worth_naming() - columns_->counts.never_tested()).for_each([&](Property one) {
      cell({std::string(name_of(one))}, !job.passed()              ? ""
                                        : !stats.defined.has(one)  ? "-"
                                        : stats.undecided.has(one) ? "not tested"
                                        : stats.holds.has(one)     ? "yes"
                                                                   : "no");
    });
    if (columns_->counts.passed < columns_->counts.jobs) cell({"reason"}, job.reason);
  } else {
    cell({"properties, or reason"}, job.passed() ? describe_properties(stats) : job.reason);
  }
  cell.write();
}

void JobTable::finish() {
  finish_table(writer_, output_);
  if (!writer_ || output_.format != Format::table) return;
  const GroupStats stats = stats_.take();
  const std::string passed =
      stats.passed == 0 ? "none passed"
                        : fmt::format("{} passed, {} distinct up to rotation and reflection",
                                      format_count(stats.passed), format_count(stats.unique));
  const Document totals{{Entry{{pluralize(stats.jobs, "job") + ": " + passed, Tone::strong}}}};
  output_.sink("\n" + to_text(totals, output_.has_colour));
}

// A program reads CSV, so it has the same columns whatever was found, and plain numbers.
void GroupTable::add(const QueryGroup& group, const JobCounts& all) {
  const GroupStats& stats = group.stats;
  const bool is_csv = output_.format == Format::csv;
  RowWriter cell{writer_, output_};
  const auto count = [&](std::string heading, u64 number, bool is_needed = true) {
    if (is_needed || is_csv)
      cell({std::move(heading), true}, is_csv ? std::to_string(number) : format_count(number));
  };
  for (const auto& [key, any] : group.keys) {
    if (const auto* number = std::get_if<Number>(&any)) {
      cell({key, true}, number->text());
      continue;
    }
    const auto& value = std::get<Value>(any);
    cell({key, std::holds_alternative<i64>(value)},
         is_csv ? text_of(value) : value_or_dash(&value));
  }
  count("jobs", stats.jobs);
  count("passed", stats.passed);
  count("distinct", stats.unique);
  count("fail", stats.wrong(), all.wrong() > 0);
  count(is_csv ? "no_verdict" : "no verdict", stats.faults, all.faults > 0);
  count("unsupported", stats.unsupported(), all.unsupported() > 0);
  const auto as_text = [&](const Number& value) { return text_in_table(value, output_); };
  for (const auto& [name, values] : group.measures) {
    const bool has_any = values.size() > 0;
    if (!is_csv) {
      const std::string share =
          values.size() < stats.passed
              ? fmt::format(" ({} of {})", format_count(values.size()), format_count(stats.passed))
              : "";
      cell.of_measure(name, has_any ? values.range(as_text) + share : "-");
      continue;
    }
    count(name + "_count", values.size());
    cell({name + "_least", true}, has_any ? as_text(values.least()) : "");
    cell({name + "_median", true}, has_any ? as_text(values.median()) : "");
    cell({name + "_greatest", true}, has_any ? as_text(values.greatest()) : "");
  }

  const Properties further = all.further(), never = stats.never_tested();
  (is_csv ? further : all.worth_naming() - all.never_tested()).for_each([&](Property one) {
    if (never.has(one) || !stats.defined().has(one))
      return cell({std::string(name_of(one)), true}, is_csv ? "" : "-");
    count(std::string(name_of(one)), stats.with[one]);
  });
  Strings untested;
  if (!never.empty()) untested.push_back(describe_untested(never, stats.defined()));
  bool has_untested = is_csv;
  further.for_each([&](Property one) {
    has_untested |= all.untested[one] > 0;
    if (stats.untested[one] > 0 && !never.has(one))
      untested.push_back(
          fmt::format("{} not tested for {}", format_count(stats.untested[one]), name_of(one)));
  });
  if (has_untested) cell({"untested"}, join(untested, "; "));
  cell.write();
}

void GroupTable::finish() { finish_table(writer_, output_); }

}  // namespace loshu::host

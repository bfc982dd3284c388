#include "commands/querying.hpp"

#include "commands/query_measures.hpp"
#include "display/query_tables.hpp"
#include "json/writer.hpp"
#include "results/folder.hpp"
#include "results/summary_csv.hpp"
#include "runner/square_export.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::vector<Status> parse_statuses(const std::string& text) {
  std::vector<Status> statuses;
  for (const std::string& name : split(text, ','))
    statuses.push_back(static_cast<Status>(index_among("status", name, status_names())));
  return statuses;
}

Query read_query(const Options& given) {
  const bool is_about_squares =
      given.has("require") || given.has("where") || given.has("distinct") || given.has("squares");
  return {.experiments = given.all("experiment"),
          .shapes = given.parsed("order", std::vector<ShapeRange>(), parse_shapes),
          .dimensions = given.dimension_list(),
          .methods = given.all("method"),
          .statuses = given.parsed("status", std::vector(is_about_squares ? 1 : 0, Status::pass),
                                   parse_statuses),
          .required = given.parsed("require", Properties{}, parse_properties),
          .conditions = given.conditions(),
          .distinct = given.has("distinct")};
}

class QueryCommand {
 public:
  QueryCommand(const fs::path& folder, const Options& given, const FrontEnd& front_end,
               const QueryOutput& output)
      : folder_(folder), given_(given), front_end_(front_end), output_(output) {
    choose_measures();
  }

  bool run() {
    if (given_.has("squares")) {
      export_squares();
    } else if (given_.has("json")) {
      print_as_json();
    } else {
      export_table();
    }
    return !is_about_measures_ || selection_.missing_values().faults() == 0;
  }

 private:
  void choose_measures() {
    const Strings to_recompute = given_.settings().measures;
    Strings wanted = to_recompute;
    measures_ = stored_measures(selection_);
    const auto is_measure = [&](const std::string& name) {
      return std::ranges::count(measures_, name) > 0 ||
             (is_plain_name(name) && plugins_.get().catalogue().find_measure(name) != nullptr);
    };
    for (const Condition& condition : given_.conditions()) {
      const std::string& name = condition.measure;
      if (!is_measure(name) && is_field_or_parameter(name))
        throw Error(
            fmt::format("--where: {} is no measure; pick jobs with --order, --status, or -m "
                        "and a range, as in -m random:seed=1..9",
                        name));
      add_measure_names(wanted, {name});
    }
    if (given_.has("count")) keys_.emplace();
    if (const auto typed = given_.value("group-by")) {
      keys_.emplace();
      for (const std::string& text : split(*typed, ',')) {
        const GroupKey& key = keys_->emplace_back(GroupKey::parse(text, plan(), is_measure));
        if (key.kind == GroupKey::Kind::measure) add_measure_names(wanted, {key.name});
      }
    }
    add_measure_names(measures_, wanted);
    // A job's row says why it lacks a value. A group's cannot, so then every measure may warn.
    selection_.measure_with(measuring_stage(selection_, plugins_, given_, wanted, to_recompute),
                            keys_ ? measures_ : wanted);
    is_about_measures_ = !wanted.empty();
  }

  const Plan& plan() const { return selection_.manifest().plan; }

  bool is_field_or_parameter(const std::string& name) const {
    const auto any_other_name = [](const std::string& /*name*/) { return true; };
    return GroupKey::parse(name, plan(), any_other_name).kind != GroupKey::Kind::measure;
  }

  Grouping grouping(bool is_sorted) const {
    Grouping grouping{keys_.value(), measures_, is_sorted};
    for (const GroupKey& key : grouping.keys)
      if (key.kind == GroupKey::Kind::measure) std::erase(grouping.measures, key.name);
    return grouping;
  }

  std::optional<std::string> file_outside_results(const std::string& flag) const {
    auto file = given_.output_file(flag);
    for (const char* name : {records_name, manifest_name, csv_name, markdown_name, html_name})
      if (std::error_code absent; file && fs::equivalent(*file, folder_ / name, absent))
        throw Error(fmt::format("{} is part of the results; give --{} another file", *file, flag));
    return file;
  }

  void print_as_json() {
    if (given_.has("format") || given_.has("output"))
      throw Error("--json prints to standard output; leave out -f and -o, or leave out --json");
    if (keys_)
      return for_each_group(selection_, grouping(false), [&](const QueryGroup& group, auto&) {
        output_.json_line(line_of(group));
      });
    selection_.for_each([&](const Record& job, LinePlace) { output_.json_line(line_of(job)); });
  }

  void write_table(TableOutput output) {
    if (const auto columns = given_.value("columns")) output.columns = split(*columns, ',');
    const auto add_each = [&](auto& table) {
      selection_.for_each([&](const Record& job, LinePlace) { table.add(job); });
    };
    if (keys_) {
      GroupTable table(output);
      for_each_group(selection_, grouping(true),
                     [&](const QueryGroup& group, const JobCounts& all) { table.add(group, all); });
      return table.finish();
    }
    if (output.format == Format::csv && output.columns.empty()) {
      SummaryCsv table(fs::temp_directory_path(), measures_);
      add_each(table);
      return table.write(output.sink);
    }
    std::optional<JobColumns> columns;
    if (output.format != Format::table || !output.columns.empty())
      selection_.preview([&found = columns.emplace()](const Record& job) { found.add(job); });
    JobTable table(plan(), measures_, std::move(columns), output);
    add_each(table);
    table.finish();
  }

  void export_table() {
    using enum Format;
    const auto path = file_outside_results("output");
    const Format format = given_.format_for(path);
    if (std::ranges::count(std::array{table, csv, markdown, latex}, format) == 0)
      throw Error(
          fmt::format("a table cannot be written as {}; choose csv, markdown or latex, or give "
                      "--json; for the squares, give --squares FILE",
                      format_info(format).name));
    if (!path) {
      write_table({format, output_.text, output_.has_colour});
    } else {
      AtomicFile file(*path);
      BufferedWriter writer(file.file());
      write_table({format, [&](std::string_view text) { writer.write(text); }});
      writer.flush();
      if (selection_.match_count() > 0) file.commit();
    }
    if (selection_.match_count() == 0 && (path || format != table))
      front_end_.say("warning: no job matches" +
                     (path ? ", so " + *path + " was not written" : ""));
  }

  // A .npy header holds the count and one shape, so the jobs are looked through first.
  void begin_stack(SquareExport& squares) {
    std::set<Shape> shapes;
    u64 count = 0;
    selection_.preview([&](const Record& job) {
      if (job.verdict) shapes.insert(job.shape);
      count += job.verdict ? 1 : 0;
    });
    if (shapes.size() > 1)
      throw Error(fmt::format(
          "a .npy stack has arrays of one shape, and these have {}; choose one with --order",
          some_shapes({shapes.begin(), shapes.end()})));
    if (count > 0) squares.begin_stack(*shapes.begin(), count);
  }

  void export_squares() {
    const auto file = file_outside_results("squares");
    if (given_.has("output")) throw Error("--squares names its own file; leave out -o");
    if (!file && given_.has("json"))
      throw Error("--json and --squares - would both print; give --squares a file, or use -f json");
    const Format format = given_.format_for(file);
    SquareExport squares(plugins_.get(), file, format);
    if (format == Format::npy) begin_stack(squares);

    u64 without_square = 0;
    ShapeKinds kinds = 0;
    selection_.for_each([&](Record&& job, LinePlace /*place*/) {
      if (!job.verdict) {
        ++without_square;
        return;
      }
      kinds |= job.shape.kind();
      Job again = job;
      plugins_.prepare(again);
      if (const Outcome rebuilt = squares.add(again, job.verdict->digest); !rebuilt.passed())
        throw Fault(rebuilt.status, job.describe(rebuilt));
      if (given_.has("json")) output_.json_line(line_of(job));
    });
    squares.finish();
    if (without_square > 0)
      front_end_.say(pluralize(without_square, "matching job") + " gave no " + selection_.noun());
    if (squares.count() == 0)
      return front_end_.say("no " + selection_.noun() + " matches" +
                            (file ? ", so " + *file + " was not written" : ""));
    front_end_.note(fmt::format("wrote {}{}, built again and checked by digest",
                                pluralize(squares.count(), noun_for(kinds)),
                                file ? " to " + *file : ""));
    if ((format == Format::npy || format == Format::json) && !given_.has("json"))
      front_end_.note(
          "that format has no names; without --squares, query lists the jobs in the same order");
  }

  fs::path folder_;
  const Options& given_;
  const FrontEnd& front_end_;
  const QueryOutput& output_;
  Selection selection_{folder_, read_query(given_), front_end_};
  StoredPlugins plugins_{folder_, plan(), given_, front_end_};
  Strings measures_;                           // that a table shows
  bool is_about_measures_ = false;             // an option names one
  std::optional<std::vector<GroupKey>> keys_;  // unset for a list of the jobs
};

}  // namespace

bool run_query(const fs::path& folder, const Options& given, const FrontEnd& front_end,
               const QueryOutput& output) {
  if ((given.has("group-by") || given.has("count")) && given.has("squares"))
    throw Error("--squares does not go with --group-by or --count; run a query for each");
  if (given.has("columns") && (given.has("squares") || given.has("json")))
    throw Error("--columns is for a table; leave it out, or leave out --squares and --json");
  return QueryCommand(folder, given, front_end, output).run();
}

}  // namespace loshu::host

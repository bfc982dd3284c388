#include "results/query.hpp"
#include "cli/output.hpp"
#include "display/query_tables.hpp"
#include "results/summary_csv.hpp"
#include "runner/square_export.hpp"

namespace loshu::host {
namespace {

std::vector<Status> parse_statuses(const std::string& text) {
  std::vector<Status> statuses;
  for (const std::string& name : split(text, ','))
    statuses.push_back(static_cast<Status>(index_among("status", name, status_names())));
  return statuses;
}

Query read_query(const Arguments& arguments) {
  const bool is_about_squares =
      arguments.has("require") || arguments.has("distinct") || arguments.has("squares");
  return {.experiments = arguments.all("experiment"),
          .orders = arguments.parsed("order", std::vector<OrderRange>(), parse_orders),
          .methods = arguments.all("method"),
          .statuses = arguments.parsed(
              "status", std::vector(is_about_squares ? 1 : 0, Status::pass), parse_statuses),
          .required = arguments.parsed("require", Properties{}, parse_properties),
          .distinct = arguments.has("distinct")};
}

Selection select_jobs(const Arguments& arguments, const FrontEnd& for_warnings = front_end()) {
  return {arguments.words()[0], read_query(arguments), for_warnings};
}

// For a format that must know about all the jobs before it writes the first.
void preview(const Arguments& arguments, const std::function<void(const Record&)>& visit) {
  const FrontEnd silent;
  select_jobs(arguments, silent).for_each([&](const Record& job, LinePlace) { visit(job); });
}

std::optional<std::string> file_outside_results(const Arguments& arguments,
                                                const std::string& flag) {
  auto file = output_file(arguments, flag);
  for (const char* name : {records_name, manifest_name, csv_name, markdown_name, html_name})
    if (std::error_code absent;
        file && fs::equivalent(*file, fs::path(arguments.words()[0]) / name, absent))
      throw Error(fmt::format("{} is part of the results; give --{} another file", *file, flag));
  return file;
}

// The keys to group by, or nothing for a list of the jobs.
std::optional<Strings> group_keys(const Arguments& arguments) {
  if (const auto keys = arguments.value("group-by")) return split(*keys, ',');
  return arguments.has("count") ? std::optional(Strings()) : std::nullopt;
}

void print_as_json(Selection& selection, const Arguments& arguments) {
  if (arguments.has("format") || arguments.has("output"))
    throw Error("--json prints to standard output; leave out -f and -o, or leave out --json");
  if (const auto keys = group_keys(arguments))
    return selection.for_each_group(
        *keys, false, [](const QueryGroup& group, const JobCounts&) { put_line(line_of(group)); });
  selection.for_each([](const Record& job, LinePlace) { put_line(line_of(job)); });
}

void write_table(Selection& selection, const Arguments& arguments, TableOutput output) {
  if (const auto columns = arguments.value("columns")) output.columns = split(*columns, ',');
  const auto add_each = [&](auto& table) {
    selection.for_each([&](const Record& job, LinePlace) { table.add(job); });
  };
  if (const auto keys = group_keys(arguments)) {
    GroupTable table(output);
    selection.for_each_group(
        *keys, true, [&](const QueryGroup& group, const JobCounts& all) { table.add(group, all); });
    return table.finish();
  }
  if (output.format == Format::csv && output.columns.empty()) {
    SummaryCsv table(fs::temp_directory_path());
    add_each(table);
    return table.write(output.sink);
  }
  std::optional<JobColumns> columns;
  if (output.format != Format::table || !output.columns.empty())
    preview(arguments, [&found = columns.emplace()](const Record& job) { found.add(job); });
  JobTable table(selection.manifest().plan, std::move(columns), output);
  add_each(table);
  table.finish();
}

void export_table(Selection& selection, const Arguments& arguments) {
  using enum Format;
  const auto path = file_outside_results(arguments, "output");
  const Format format = arguments.format_for(path);
  if (std::ranges::count(std::array{table, csv, markdown, latex}, format) == 0)
    throw Error(
        fmt::format("a table cannot be written as {}; choose csv, markdown or latex, or give "
                    "--json; for the squares, give --squares FILE",
                    format_info(format).name));
  if (!path) {
    write_table(selection, arguments, {format, put, has_colour()});
  } else {
    AtomicFile file(*path);
    BufferedWriter writer(file.file());
    write_table(selection, arguments, {format, [&](std::string_view text) { writer.write(text); }});
    writer.flush();
    if (selection.match_count() > 0) file.commit();
  }
  if (selection.match_count() == 0 && (path || format != table))
    say("no job matches" + (path ? ", so " + *path + " was not written" : ""));
}

// Its header has the count, and its squares must all have one order.
void begin_stack(SquareExport& squares, const Arguments& arguments) {
  std::set<u64> orders;
  u64 count = 0;
  preview(arguments, [&](const Record& job) {
    if (job.verdict) orders.insert(job.order);
    count += job.verdict ? 1 : 0;
  });
  if (orders.size() > 1)
    throw Error(fmt::format(
        "a .npy stack has squares of one order, and these have {}; choose one with --order",
        some_orders({orders.begin(), orders.end()})));
  if (count > 0) squares.begin_stack(*orders.begin(), count);
}

int export_squares(Selection& selection, const Arguments& arguments) {
  const auto file = file_outside_results(arguments, "squares");
  if (arguments.has("output")) throw Error("--squares names its own file; leave out -o");
  if (!file && arguments.has("json"))
    throw Error("--json and --squares - would both print; give --squares a file, or use -f json");
  const Format format = arguments.format_for(file);
  const Plan& plan = selection.manifest().plan;
  Strings plugin_dirs = plan.plugin_dirs;
  std::erase_if(plugin_dirs, [](const std::string& folder) { return !fs::is_directory(folder); });
  Plugins plugins(front_end(), arguments.plugin_options(plugin_dirs));
  SquareExport squares(plugins, file, format, fs::is_directory(plan.folder) ? plan.folder : ".");
  if (format == Format::npy) begin_stack(squares, arguments);
  u64 without_square = 0;
  try {
    selection.for_each([&](Record&& job, LinePlace /*place*/) {
      if (!job.verdict) {
        ++without_square;
        return;
      }
      job.settings = arguments.settings(job.settings);
      if (const Outcome rebuilt = squares.add(job, job.verdict->digest); !rebuilt.passed())
        throw Fault(rebuilt.status, job.describe(rebuilt));
      if (arguments.has("json")) put_line(line_of(job));
    });
  } catch (const Fault& fault) {
    say(fault.what());
    if (file) say(*file + " was not written");
    return exit_failed;
  }
  squares.finish();
  if (without_square > 0) say(pluralize(without_square, "matching job") + " gave no square");
  if (squares.count() == 0) {
    say("no square matches" + (file ? ", so " + *file + " was not written" : ""));
  } else {
    note(fmt::format("wrote {}{}, built again and checked by digest",
                     pluralize(squares.count(), "square"), file ? " to " + *file : ""));
    if ((format == Format::npy || format == Format::json) && !arguments.has("json"))
      note("that format has no names; without --squares, query lists the jobs in the same order");
  }
  return exit_ok;
}

// --properties and --seed would look like filters, and be none.
Flags rebuilding_flags() {
  Flags flags = plugin_flags({"in-process", "normality"});
  std::erase_if(flags, [](const Flag& flag) {
    return std::ranges::count(Strings{"properties", "seed", "repeats"}, flag.name) > 0;
  });
  return flags;
}

int query(const Arguments& arguments) {
  if (group_keys(arguments) && arguments.has("squares"))
    throw Error("--squares does not go with --group-by or --count; run a query for each");
  if (arguments.has("columns") && (arguments.has("squares") || arguments.has("json")))
    throw Error("--columns is for a table; leave it out, or leave out --squares and --json");
  Selection selection = select_jobs(arguments);
  if (arguments.has("squares")) return export_squares(selection, arguments);
  arguments.has("json") ? print_as_json(selection, arguments) : export_table(selection, arguments);
  return exit_ok;
}

}  // namespace

Command query_command() {
  return {
      "query",
      "DIR [--group-by KEYS | --squares FILE]",
      "Filter, group and count a results folder's jobs, or write their squares",
      {1, 1},
      Flags{{"experiment", "NAME...", "only the jobs of this experiment"},
            {"order", "ORDERS...", "only these orders, such as 5 or 6..50:4"},
            {"method,m", "METHOD...", "only this method or label, as in shuffle:seed=1..9"},
            {"status", "LIST...", join_in_prose(status_names(), "or"), status_names()},
            require_flag("only squares that passed, and have these properties"),
            {"distinct", "", "only the first of each square, up to rotation and reflection"},
            {"group-by",
             "KEYS...",
             "count by order, method, label, experiment, status or a parameter",
             {"order", "method", "label", "experiment", "status"}},
            {"count", "", "count all that match as one group"},
            {"squares", "FILE", "build the squares again and write them; - prints them"},
            {"format,f", "FORMAT",
             "of the table: csv, markdown or latex; or of the squares, as for generate",
             names_in(all_formats())},
            {"columns", "LIST...", "write only these columns of the table, by their headings"},
            {"output,o", "FILE", "write the table here; its extension picks the format"},
            json_flag()} +
          rebuilding_flags(),
      {{"results/walks --group-by order", "how many passed, are distinct and have each property"},
       {"results/walks --require pandiagonal", "the jobs that gave pandiagonal squares"},
       {"results/walks --group-by step-row,step-col", "which values matter"},
       {"results/walks --group-by step-row -o table.tex", "a table for a paper"},
       {"results/walks --distinct --squares all.csv", "one of each square, in a file"}},
      query};
}

}  // namespace loshu::host

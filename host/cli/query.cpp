#include "results/query.hpp"
#include "cli/output.hpp"
#include "display/query_tables.hpp"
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

void list_jobs(Selection& selection, bool as_json) {
  JobTable listing(out, selection.manifest().plan);
  selection.for_each([&](const Record& job, LinePlace /*place*/) {
    as_json ? out.put_line(line_of(job)) : listing.add(job);
  });
  if (!as_json) listing.finish();
}

void list_groups(Selection& selection, const Strings& keys, bool as_json) {
  GroupTable listing(out);
  selection.for_each_group(keys, [&](const QueryGroup& group) {
    as_json ? out.put_line(line_of(group)) : listing.add(group);
  });
  if (!as_json) listing.finish();
}

int export_squares(Selection& selection, const Arguments& arguments) {
  const auto file = output_file(arguments, "squares");
  if (!file && arguments.has("json"))
    throw Error("--json and --squares - would both print; give --squares a file, or use -f json");
  for (const char* name : {records_name, manifest_name, csv_name, markdown_name, html_name})
    if (std::error_code absent;
        file && fs::equivalent(*file, fs::path(arguments.words()[0]) / name, absent))
      throw Error(fmt::format("{} is part of the results; give --squares another file", *file));
  const Format format = arguments.format_for(file);
  const Plan& plan = selection.manifest().plan;
  Strings plugin_dirs = plan.plugin_dirs;
  std::erase_if(plugin_dirs, [](const std::string& folder) { return !fs::is_directory(folder); });
  Plugins plugins(front_end(), arguments.plugin_options(plugin_dirs));
  SquareExport squares(plugins, file, format, fs::is_directory(plan.folder) ? plan.folder : ".");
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
      if (arguments.has("json")) out.put_line(line_of(job));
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
  const bool counts = arguments.has("group-by") || arguments.has("count");
  if (counts && arguments.has("squares"))
    throw Error("--squares does not go with --group-by or --count; run a query for each");
  if (arguments.has("format") && !arguments.has("squares"))
    throw Error("-f is the format of --squares FILE; for the jobs, use --json or summary.csv");
  Selection selection(arguments.words()[0], read_query(arguments), front_end());
  if (arguments.has("squares")) return export_squares(selection, arguments);
  const auto keys = arguments.value("group-by");
  counts ? list_groups(selection, keys ? split(*keys, ',') : Strings{}, arguments.has("json"))
         : list_jobs(selection, arguments.has("json"));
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
            {"format,f", "FORMAT", "of the squares, as for generate", names_in(all_formats())},
            json_flag()} +
          rebuilding_flags(),
      {{"results/walks --group-by order", "how many passed, are distinct and have each property"},
       {"results/walks --require pandiagonal", "the jobs that gave pandiagonal squares"},
       {"results/walks --group-by step-row,step-col", "which values matter"},
       {"results/walks --distinct --squares all.csv", "one of each square, in a file"}},
      query};
}

}  // namespace loshu::host

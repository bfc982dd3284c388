#include "cli/command.hpp"
#include "commands/querying.hpp"

namespace loshu::host {
namespace {

// The flags for building squares again. --properties and --seed would be mistaken for filters.
Flags rebuilding_flags() {
  Flags flags = plugin_flags({"in-process", "normality"});
  std::erase_if(flags, [](const Flag& flag) {
    return std::ranges::count(Strings{"properties", "seed", "repeats"}, flag.name) > 0;
  });
  flags = with_help(flags, "threads", "how many to use (default: as in the run)");
  flags = with_help(flags, "timeout", "stop a job after this long (default: as in the run)");
  return with_help(flags, "memory", "the limit for each job (default: as in the run)");
}

int query(const Arguments& arguments) try {
  const QueryOutput output{put_line, put, has_colour()};
  return run_query(arguments.words()[0], arguments, front_end(), output) ? exit_ok : exit_failed;
} catch (const Fault& fault) {
  say(fault.what());
  say_not_written(arguments.output_file("squares"));
  return exit_failed;
}

}  // namespace

Command query_command() {
  return {
      "query",
      "DIR [--group-by KEYS | --squares FILE]",
      "Filter, group and count a results folder's jobs, or write their squares",
      {1, 1},
      Flags{
          {"experiment", "NAME...", "only the jobs of this experiment"},
          {"order", "ORDERS...", "only these orders or shapes, such as 5, 6..50:4 or 3x5"},
          dimensions_flag("only shapes with so many axes, such as 3 or 3..5"),
          {"method,m", "METHOD...",
           "only this method or label; with parameters, as in shuffle:seed=1..9, only those "
           "values"},
          {"status", "LIST...", "only jobs that ended in " + join_in_prose(status_names(), "or"),
           status_names()},
          require_flag("only jobs that passed, and have all these properties"),
          where_flag("only jobs that passed, and whose measure passes this test, as in 'rank<4'; "
                     "it takes < <= = != >= >"),
          measure_flag("build the squares again, and take these measures of them"),
          {"distinct", "", "only the first job to give each array, up to rotation and reflection"},
          {"group-by",
           "KEYS...",
           "count by order, shape, method, label, experiment, status, a parameter or a measure",
           {"order", "shape", "method", "label", "experiment", "status"}},
          {"count", "", "count all that match as one group"},
          {"squares", "FILE",
           "build the squares again, and write them to this file; - prints them"},
          {"format,f", "FORMAT",
           "table, csv, markdown or latex; with --squares, as for generate (default: table)",
           names_in(all_formats())},
          {"columns", "LIST...", "write only these columns of the table, by their headings"},
          {"output,o", "FILE",
           "write the table to this file; without -f, its extension picks the format"},
          json_flag()} +
          rebuilding_flags(),
      {{"results/walks --group-by order", "how many passed, are distinct and have each property"},
       {"results/walks --require pandiagonal", "the jobs that gave pandiagonal squares"},
       {"results/walks --group-by step-row,step-col", "which values matter"},
       {"results/walks --where 'rank<5'", "the jobs whose squares have a low rank"},
       {"results/walks --group-by step-row -o table.tex", "a table for a paper"},
       {"results/walks --distinct --squares all.csv", "one of each square, in a file"}},
      query};
}

}  // namespace loshu::host

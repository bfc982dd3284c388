#include "cli/output.hpp"
#include "commands/questions.hpp"
#include "commands/running.hpp"

namespace loshu::host {
namespace {

constexpr const char* no_default_timeout = "give up after this long (default: never)";
constexpr const char* further_properties = "properties besides normal and magic";

int count_squares(const Arguments& arguments) {
  Question question = question_at(arguments.words()[0], arguments, front_end());
  RunOptions run_options = read_run_options(arguments, arguments.value("output"));
  const auto shard = read_shard(arguments, front_end());
  Count count{question.order, question.required};
  if (shard) count.shard = format_shard(*shard);
  if (shard && run_options.folder) *run_options.folder /= folder_name(*shard);

  SolutionStream counting(std::move(question), Enumeration::Aim::count, arguments, front_end(),
                          shard.value_or(Shard{}));
  if (run_options.folder)
    count = begin_count(*run_options.folder, count, run_options.if_present).value_or(count);
  if (count.squares) {
    note("this is the count that was stored; --overwrite counts again");
  } else {
    count.squares = static_cast<u64>(counting.count_all());
    if (run_options.folder) store_count(*run_options.folder, count);
    if (count.squares == 0 && !shard)
      say(fmt::format("none exists: {}", counting.why_none().what()));
  }
  print_count(count, arguments.has("json"));
  return exit_ok;
}

int enumerate_squares(const Arguments& arguments) try {
  Question question = question_at(arguments.words()[0], arguments, front_end());
  const u64 order = question.order;
  SolutionStream listing(std::move(question), Enumeration::Aim::frenicle_forms, arguments,
                         front_end());
  const u64 count = write_all_squares(listing, order, arguments);
  if (const auto found = static_cast<u64>(listing.found()); found > 0 && arguments.has("where")) {
    const std::string answer =
        fmt::format("{} of {} in Frénicle form {} {}{}", count == 0 ? "none" : format_count(count),
                    listing.was_cut_short() ? "those tried" : "the " + pluralize(found, "square"),
                    count <= 1 ? "has" : "have", join_in_prose(arguments.all("where")),
                    listing.was_cut_short() ? "; stopped at --limit" : "");
    count == 0 ? say(answer) : note(answer);
  } else if (count == 0) {
    say(fmt::format("none exists: {}", listing.why_none().what()));
  } else {
    note(pluralize(count, "square") + ", verified; " +
         (listing.was_cut_short() ? "stopped at --limit"
                                  : "there are no others, up to rotation and reflection"));
  }
  return exit_ok;
} catch (const Fault& fault) {
  say(fault.what());
  const auto file = arguments.output_file();
  say(file ? *file + " was not written" : "the list ends there, and is not whole");
  return exit_failed;
}

}  // namespace

Command count_command() {
  return {"count",
          "ORDER [--require LIST]",
          "Count the normal magic squares of an order",
          {1, 1},
          Flags{require_flag(further_properties),
                {"shard", "K/N", "count one shard, for merge; auto asks Slurm or mpirun"},
                {"output,o", "DIR", "store the count here"},
                {"resume", "", "use the count in DIR, if it is finished"},
                {"overwrite", "", "replace the count in DIR"},
                json_flag()} +
              search_flags(no_default_timeout),
          {{"5", "all 275 million of order 5"},
           {"8 --require most-perfect", "those with a property"},
           {"7 --require ultramagic --shard 2/64 -o counts/u7", "the second of 64 shards"}},
          count_squares};
}

Command enumerate_command() {
  return {"enumerate",
          "ORDER [--require LIST] [--where TEST] [--limit K]",
          "List the normal magic squares of an order, in Frénicle form",
          {1, 1},
          Flags{require_flag(further_properties),
                where_flag("only those with such a value of a measure, as in 'water>=69'"),
                {"limit", "K", "stop after so many"},
                plugin_dir_flag()} +
              output_flags(true) + search_flags(no_default_timeout),
          {{"4 -o all.csv", "Frénicle's 880, in his order"},
           {"5 --require ultramagic", "the 16 that are associative and pandiagonal"},
           {"4 --where 'rank=4'", "the 240 that have an inverse"},
           {"6 --limit 10", "the first ten found"}},
          enumerate_squares};
}

}  // namespace loshu::host

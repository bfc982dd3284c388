#include "cli/output.hpp"
#include "commands/estimating.hpp"
#include "commands/questions.hpp"
#include "commands/running.hpp"

namespace loshu::host {
namespace {

constexpr const char* further_properties =
    "only squares with these properties; semi-magic or antimagic replaces magic";

int estimate_squares(const Arguments& arguments) {
  for (const char* flag : {"shard", "output", "resume", "overwrite"})
    if (arguments.has(flag))
      throw Error(fmt::format("an estimate is not stored or split; leave out --{}", flag));
  const EstimatedCount count =
      find_estimate(question_for_order(arguments.words()[0], arguments), arguments, front_end());
  if (arguments.has("json")) {
    print_json(count);
  } else if (!count.log10_classes) {
    print_count({count.order, count.required, 0}, false);
  } else {
    print(
        {Blocks{Entry{fmt::format("{} {}, up to rotation and reflection", count.describe_classes(),
                                  name_squares(count.order, count.required, true))},
                Entry{fmt::format("± is one standard error, from {} independent runs",
                                  format_count(count.runs))}}});
  }
  return exit_ok;
}

int count_squares(const Arguments& arguments) {
  if (arguments.has("estimate")) return estimate_squares(arguments);
  Question question = question_for_order(arguments.words()[0], arguments);
  RunOptions run_options = read_run_options(arguments, arguments.value("output"));
  const auto shard = read_shard(arguments, front_end());
  Count count{question.order, question.required};
  if (shard) count.shard = format_shard(*shard);
  if (shard && run_options.folder) *run_options.folder /= folder_name(*shard);

  SolutionStream counting(std::move(question), Enumeration::Aim::count, arguments, front_end(),
                          shard.value_or(Shard{}));
  if (!with_implied(count.required).has(Property::bimagic)) counting.suggest_estimate();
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
  Question question = question_for_order(arguments.words()[0], arguments);
  SolutionStream listing(question, Enumeration::Aim::frenicle_forms, arguments, front_end());
  const u64 count = write_all_squares(listing, question, arguments);
  if (listing.found() > 0 && arguments.has("where")) {
    const std::string answer = listing.describe_share(arguments.all("where"));
    count == 0 || arguments.has("sample") ? say(answer) : note(answer);
  } else if (count == 0) {
    say(fmt::format("none exists: {}", listing.why_none().what()));
  } else {
    note(pluralize(count, "square") + ", verified; " +
         (arguments.has("sample")   ? "each was drawn afresh, close to uniformly"
          : listing.was_cut_short() ? "stopped at --limit"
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
  return {
      "count",
      "ORDER [--require LIST] [--estimate]",
      "Count the normal magic squares of an order, up to 11",
      {1, 1},
      Flags{
          require_flag(further_properties),
          {"estimate", "",
           "estimate it, with a standard error, until the timeout or Ctrl-C; up to order 32"},
          {"seed", "K", "with --estimate, picks the random runs (default: 0)"},
          {"shard", "K/N",
           "count only shard K of N, for merge; needs -o; auto takes K and N from Slurm or mpirun"},
          {"output,o", "DIR", "store the count in this folder"},
          {"resume", "", "use the count in DIR, if it is finished"},
          {"overwrite", "", "replace the count in DIR"},
          json_flag()} +
          search_flags("stop after this long (default: never; with --estimate, 60s)"),
      {{"5", "all 275 million of order 5"},
       {"8 --require most-perfect", "those with a property"},
       {"10 --estimate --timeout 10s", "about how many of order 10"},
       {"7 --require ultramagic --shard 2/64 -o counts/u7", "the second of 64 shards"}},
      count_squares};
}

Command enumerate_command() {
  return {"enumerate",
          "ORDER [--require LIST] [--where TEST] [--limit K | --sample K]",
          "List the normal magic squares of an order up to 11, in Frénicle form",
          {1, 1},
          Flags{require_flag(further_properties),
                where_flag("only squares whose measure passes this test, as in 'water>=69'; it "
                           "takes < <= = != >= >"),
                {"limit", "K", "stop after K squares"},
                {"sample", "K",
                 "draw K at random, close to uniformly, perhaps with repeats; up to order 32"},
                {"seed", "K", "with --sample, picks the sample (default: 0)"},
                plugin_dir_flag()} +
              output_flags(true) + search_flags("give up after this long (default: never)"),
          {{"4 -o all.csv", "Frénicle's 880, in his order"},
           {"5 --require ultramagic", "the 16 that are associative and pandiagonal"},
           {"4 --where 'rank=4'", "the 240 that have an inverse"},
           {"6 --limit 10", "the first ten found"},
           {"8 --sample 200 --where 'water>=300'", "how common such squares are"}},
          enumerate_squares};
}

}  // namespace loshu::host

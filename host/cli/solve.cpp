#include "cli/output.hpp"
#include "commands/assumptions.hpp"
#include "commands/optimizing.hpp"
#include "commands/questions.hpp"
#include "commands/solving.hpp"
#include "squares/inspect.hpp"
#include "squares/square_file.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

namespace loshu::host {
namespace {

std::optional<Question> clues_in_file(const Arguments& arguments) {
  const Strings& words = arguments.words();
  if (words.empty() && !arguments.has("range") &&
      (arguments.has("order") || arguments.has("top-row"))) {
    // To wait for input here would hang a script that has none to give.
    if (int waiting = 0; ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0)
      say("warning: standard input is not read; to take clues from it, give - as the file");
    return std::nullopt;
  }
  const std::string source = words.empty() ? "-" : words[0], name = name_of_source(source);
  if (source.find_first_not_of("0123456789") == std::string::npos && !fs::exists(source))
    throw Error(
        fmt::format("there is no file {0}; for a square of that order, give --order {0}", source));
  if (source == "-" && isatty(STDIN_FILENO) == 1)
    note("type or paste a square, with _ for a blank, then press Ctrl-D");
  const File file = open_input(source);
  const std::string output = arguments.output_file().value_or("");
  if (std::error_code absent;
      fs::is_regular_file(output, absent) && fs::equivalent(file.proc_path(), output, absent))
    throw Error(
        fmt::format("-o would replace the puzzle, {}, with its answer; give another file", output));
  return read_clues([&](std::span<char> buffer) { return file.read_some(buffer); },
                    arguments.read_options(name), arguments.has("sum"), front_end());
}

int write_one_solution(const Question& question, const Arguments& arguments) {
  const auto path = arguments.output_file();
  WriteOptions options{.format = arguments.format_for(path),
                       .threads = arguments.settings().threads,
                       .values = {.scale = question.scale}};
  check_writable(question.order, options);
  if (!path && isatty(STDOUT_FILENO) == 1) check_fits_screen(question.order, options);
  int status = exit_ok;
  while_writing(path, [&] {
    SquareFile output(front_end(), path, options.format, false);
    const auto [solution, description, fault] = answer_question(question, arguments, front_end());
    clear_progress();
    output.file().write(output.next_separator());
    write_square(solution.square(), &solution.verdict, options,
                 [&](std::string_view bytes) { output.file().write(bytes); });
    output.finish();
    note(description);
    if (fault) say(fault->what());
    status = fault ? exit_failed : exit_ok;
  });
  return status;
}

int solve_square(const Arguments& arguments) try {
  const bool counts = arguments.has("count"), lists = arguments.has("all");
  if (counts && lists) throw Error("give --all or --count, not both");
  if (arguments.has("limit") && !lists) throw Error("--limit goes with --all");
  if (counts && (arguments.has("format") || arguments.has("output")))
    throw Error("--count prints only a number; leave out -f and -o");
  if ((counts || lists) && asks_for_optimum(arguments))
    throw Error("--maximize and --minimize give one square; leave out --all and --count");
  const Question question = question_to_solve(clues_in_file(arguments), arguments, front_end());
  if (!counts && !lists) return write_one_solution(question, arguments);

  using enum Enumeration::Aim;
  SolutionStream solutions(question, counts ? count : squares, arguments, front_end());
  const Wide found =
      counts ? solutions.count_all() : write_all_squares(solutions, question, arguments);
  if (counts) put_line(to_string(found));
  if (found == 0) throw no_solution(solutions.why_none(), question, arguments, front_end());
  if (const auto assumed = describe_assumptions(question, arguments))
    note("that is on the assumption of " + *assumed);
  if (lists)
    note(pluralize(static_cast<u64>(found), "solution") + ", verified; " +
         (solutions.was_cut_short() ? "stopped at --limit" : "there are no others"));
  return exit_ok;
} catch (const NoSolution& none) {
  say(with_advice(none));
  return exit_failed;
} catch (const Fault& fault) {
  say(fault.what());
  return exit_failed;
}

}  // namespace

Command solve_command() {
  return {
      "solve",
      "[FILE|-] [--order N] [--top-row A,B,...]",
      "Fill the blanks of a square, or show that it cannot be done",
      {0, 1},
      Flags{{"order", "N",
             "start from an empty square, up to order 16384; with a file, the order to read"},
            range_flag(),
            {"top-row", "A,B,...,Z", "start from this row, such as a date; _ is a blank"},
            require_flag("properties that it must have; semi-magic or antimagic replaces magic"),
            {"sum", "S", "the sum of each line"},
            {"values",
             "V",
             "the values to use, each at most once: a range such as 0..15, a list, positive, "
             "integers, any (fractions too), primes or squares (default: 1..n² if they can fit, or "
             "else positive)",
             {"positive", "integers", "any", "primes", "squares"}},
            {"allow-repeats", "",
             "let values repeat: as few as possible, but any number with --all, --count or a "
             "measure"},
            {"maximize", "MEASURE",
             "search for the solution with the greatest value of this measure, until the timeout "
             "or Ctrl-C; up to order 32"},
            {"minimize", "MEASURE", "the same, for the least value"},
            plugin_dir_flag(),
            {"seed", "K", "picks among the solutions (default: 0)"},
            {"all", "", "print every solution"},
            {"limit", "K", "with --all, stop after K solutions"},
            {"count", "",
             "print only how many solutions there are; rotations and reflections count apart"}} +
          output_flags() +
          search_flags("stop after this long (default: 60s; with --all or --count, never)"),
      {{"puzzle.csv", "fill the blanks: empty fields, _, ?, x or -"},
       {"--top-row 22,12,18,87", "a square with a date in its top row"},
       {"--order 4 --sum 100", "one with this sum"},
       {"--top-row 4/5,1/10,3/5", "one with fractions"},
       {"--order 3 --values 5,17,29,47,59,71,89,101,113", "one on nine primes"},
       {"--order 7 --maximize water", "the one that holds the most water, of those it finds"},
       {"puzzle.csv --count", "how many solutions there are"}},
      solve_square};
}

}  // namespace loshu::host

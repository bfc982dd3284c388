#include "cli/output.hpp"
#include "display/puzzle_sheet.hpp"
#include "support/atomic_file.hpp"

namespace loshu::host {
namespace {

int write_puzzle(const Arguments& arguments) {
  const auto path = arguments.output_file();
  const Format format = arguments.format_for(path);
  check_puzzle_format(format);
  const std::string sheet =
      puzzle_sheet(find_puzzles(arguments.words()[0], arguments, front_end())[0], format);
  path ? replace_file(*path, sheet) : put(sheet);
  return exit_ok;
}

}  // namespace

Command puzzle_command() {
  return {"puzzle",
          "ORDER [--seed K] [--clues K]",
          "Make a square with blanks and exactly one solution, and its answer",
          {1, 1},
          Flags{{"seed", "K", "picks the puzzle (default: a new one each time)"},
                {"clues", "K",
                 "how many cells are given (default: few, but enough that some "
                 "line always has a single blank)"},
                {"format,f",
                 "FORMAT",
                 "table, markdown, latex, svg or json; csv or tsv for the "
                 "puzzle alone",
                 {"table", "markdown", "latex", "svg", "json", "csv", "tsv"}},
                {"output,o", "FILE", "its extension picks the format"}} +
              search_flags("give up after this long (default: 60s)"),
          {{"4", "a puzzle that needs only sums"},
           {"5 --clues 10 --seed 7", "a hard one, the same each time"},
           {"4 -o sheet.tex", "a document, with the answer on its second page"}},
          write_puzzle};
}

}  // namespace loshu::host

#include <loshu/orders.hpp>

#include "cli/output.hpp"
#include "display/puzzle_sheet.hpp"
#include "support/atomic_file.hpp"

namespace loshu::host {
namespace {

int write_puzzle(const Arguments& arguments) {
  const auto path = arguments.output_file();
  const PuzzleSheet sheet{arguments.format_for(path), arguments.progression(),
                          arguments.value("title"), arguments.has("fragment")};
  sheet.check(parse_order(arguments.words()[0]));
  const std::string text =
      sheet.text_of(find_puzzles(arguments.words()[0], arguments, front_end()));
  path ? replace_file(*path, text) : put(text);
  if (path && sheet.format == Format::svg)
    note("an SVG has no answer; the same seed gives it in any other format");
  return exit_ok;
}

}  // namespace

Command puzzle_command() {
  return {"puzzle",
          "ORDER [--count K] [--clues K] [-o FILE]",
          "Make a worksheet of squares with blanks and one solution, up to order 30",
          {1, 1},
          Flags{{"count", "K", "how many different puzzles, up to 10000 (default: 1)"},
                {"seed", "K", "the same seed gives the same puzzles (default: random)"},
                {"clues", "K",
                 "how many cells are given (default: few, but enough that some "
                 "line always has a single blank)"},
                {"format,f",
                 "FORMAT",
                 "table, html, latex, markdown or json; or, with no answers, svg, csv or tsv "
                 "(default: table)",
                 {"table", "html", "latex", "markdown", "json", "svg", "csv", "tsv"}},
                {"title", "TEXT", "the heading, in HTML or LaTeX (default: Magic squares)"},
                {"fragment", "", "in LaTeX, write a piece for \\input, and not a whole document"},
                output_file_flag()} +
              progression_flags() + search_flags("give up after this long (default: 60s)"),
          {{"4", "a puzzle that needs only sums"},
           {"4 --count 10 -o sheet.html", "a worksheet to print, with a key on its own page"},
           {"3 --count 6 --from 1/4 --by 1/4 -o sheet.html", "one on fractions"},
           {"5 --clues 10 --seed 7", "a hard one, the same each time"},
           {"4 -o sheet.tex", "a document, with the answer on its second page"}},
          write_puzzle};
}

}  // namespace loshu::host

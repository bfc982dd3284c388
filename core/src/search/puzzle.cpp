// A puzzle is a random square with cells erased one by one, in a random order. A cell is kept if
// the remaining clues would no longer determine the solution.
#include "search/board.hpp"
#include "search/random.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::search {
namespace {

bool follows_from_single_blanks(const Question& question) {
  Board board{question, {.generators = {rows_and_columns, main_diagonals}}};
  deduce_from_single_blanks(board);
  return board.blanks() == 0;
}

// The limit is in steps and not in time, so that a seed gives one puzzle however busy the machine.
bool is_shown_to_be_unique(const Question& question, u64 memory) try {
  const SearchOptions options{.threads = 1, .memory = memory, .max_steps = 1 << 21};
  return solve(question, options).others == Solution::Others::none;
} catch (const Stopped&) {
  check_interrupt();
  return false;
}

u64 clues_in(const Puzzle& puzzle) { return puzzle.answer.size() - puzzle.question.blanks(); }

Puzzle try_puzzle(u64 order, std::optional<u64> clues, u64 seed, u64 memory) {
  const auto square = random_square(order, seed);
  Puzzle puzzle{Question::blank(order, memory), {square.begin(), square.end()}};
  Question& question = puzzle.question;
  question.cells = puzzle.answer;
  question.is_blank.flip();

  std::vector<u64> cells(order * order);
  std::iota(cells.begin(), cells.end(), 0);
  Random(~seed).shuffle(cells);
  const auto erase_clues = [&](const auto& is_determined) {
    for (const u64 cell : cells) {
      if (question.is_blank[cell] || clues_in(puzzle) == clues) continue;
      question.is_blank[cell] = true;
      question.cells[cell] = 0;
      if (is_determined()) continue;
      question.is_blank[cell] = false;
      question.cells[cell] = puzzle.answer[cell];
    }
  };
  erase_clues([&] { return follows_from_single_blanks(question); });
  if (clues) erase_clues([&] { return is_shown_to_be_unique(question, memory); });
  puzzle.needs_only_sums = follows_from_single_blanks(question);
  return puzzle;
}

}  // namespace
}  // namespace loshu::search

loshu::Puzzle loshu::make_puzzle(u64 order, std::optional<u64> clues,
                                 const SearchOptions& options) {
  if (order < 3 || order > largest_puzzle_order)
    throw Error(fmt::format("a puzzle has an order from 3 to {}", largest_puzzle_order));
  const u64 cells = order * order;
  if (clues && (*clues < 2 || *clues >= cells))
    throw Error(
        fmt::format("a puzzle of order {} has from 2 to {} clues, so that it has a blank "
                    "and can have just one solution",
                    order, cells - 1));
  const Interruptible interruptible(options.check_interrupt);
  search::Random seeds(options.seed);
  u64 fewest = cells;
  try {
    for (u64 tries = 1 + 65'536 / (cells * cells); tries > 0; --tries) {
      Puzzle puzzle = search::try_puzzle(order, clues, seeds.next(), options.memory);
      fewest = std::min(fewest, search::clues_in(puzzle));
      if (clues && fewest > *clues) continue;
      verify_solution(puzzle.question, puzzle.answer, {.properties = {}});
      return puzzle;
    }
  } catch (const Stopped&) {
    if (fewest == cells) throw;
  }
  throw Stopped(fmt::format("none with only {} clues was found; the fewest reached was {}",
                            clues.value_or(0), fewest),
                Remedy::more_clues);
}

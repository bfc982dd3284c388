// Reasoning about one set of cells at a time, as a person does, so that a failure has a plain
// reason.
#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu::search {
namespace {

// Of `count` values in a row.
Wide total_from(const Values& values, Wide first, u64 count) {
  if (values.is_evenly_spaced())
    return (values.at(first) + values.at(first + count - 1)) * count / 2;
  Wide total = 0;
  for (u64 k = 0; k < count; ++k) total += values.at(first + k);
  return total;
}

// The n rows hold n² of the values, so those bound the sum, or fix it.
void check_sum_against_values(Board& board) {
  const Values& values = board.values;
  const u64 n = board.order, cells = n * n;
  if (values.count() < cells)
    throw NoSolution(fmt::format("a square of order {} needs {} values, and only {} can be used", n,
                                 cells, values.count()),
                     Remedy::other_values);
  const Wide least = total_from(values, 0, cells);
  const Wide most = total_from(values, values.count() - cells, cells);
  if (least == most && least % n != 0)
    throw NoSolution(
        fmt::format("the values add up to {}, which {} rows cannot share equally", least, n));
  if (least == most && !board.sum) board.sum = least / n;
  if (!board.sum) return;

  const Wide sum = *board.sum;
  const auto refuse = [&](const std::string& need) {
    throw NoSolution(fmt::format("with values from {}, the magic sum at order {} is {}, not {}",
                                 values.describe(), n, need, sum),
                     Remedy::other_values);
  };
  if (least == most && sum * n != least) refuse(to_string(least / n));
  if (sum * n < least) refuse(fmt::format("at least {}", least / n + (least % n > 0 ? 1 : 0)));
  if (sum * n > most) refuse(fmt::format("at most {}", most / n - (most % n < 0 ? 1 : 0)));
  if (const Wide first = values.least() * n; (sum - first) % values.step() != 0)
    refuse(fmt::format("{} plus a multiple of {}", first, values.step()));
}

std::string name_of_set(const Board& board, const BalancedSet& set) {
  if (!set.name.empty()) return fmt::format(fmt::runtime(set.name), set.number);
  const std::string first = board.name_of_cell(set.cells.front());
  if (set.cells.size() > 2) return "the 2 x 2 block at " + first;
  return fmt::format("the pair at {} and {}", first, board.name_of_cell(set.cells.back()));
}

// Returns whether it learnt anything.
bool deduce_from_set(Board& board, Clues& clues, const BalancedSet& set, bool may_fill = true) {
  const u64 n = board.order, size = set.cells.size();
  Wide so_far = 0;
  u64 blanks = 0, last_blank = 0;
  for (const u64 cell : set.cells) {
    so_far += board.cells[cell];
    if (board.is_blank[cell]) ++blanks, last_blank = cell;
  }
  if (!board.sum) {
    if (blanks > 0 || so_far * n % size != 0) return false;
    board.sum = so_far * n / size;
    return true;
  }

  const Wide target = *board.sum * size / n, rest = target - so_far;
  const bool is_whole = target * n == *board.sum * size;
  const auto refuse = [&](const std::string& as_it_is) {
    const std::string needed = fraction_text(*board.sum * size, static_cast<i64>(n));
    throw NoSolution(size == 1
                         ? fmt::format("{} must be {}{}", board.name_of_cell(set.cells[0]), needed,
                                       is_whole ? "" : ", which is not a whole number")
                         : fmt::format("{}{} {}, and must sum to {}", clues.preamble(),
                                       name_of_set(board, set), as_it_is, needed));
  };
  if (!is_whole) refuse("holds whole numbers");
  if (blanks == 0 && rest != 0) refuse(fmt::format("sums to {}", so_far));
  if (blanks > 0 && rest <= 0 && clues.least_from(blanks) > 0)
    refuse(fmt::format("is not full, already sums to {}", so_far));
  if (blanks == 1 && may_fill) clues.place(last_blank, rest);
  if (blanks > 1 && rest < clues.least_from(blanks))
    refuse(fmt::format("will sum to at least {}", so_far + clues.least_from(blanks)));
  if (blanks > 1 && rest > clues.most_from(blanks))
    refuse(fmt::format("will sum to at most {}", so_far + clues.most_from(blanks)));
  return blanks == 1;
}

// Elimination would find this too, but could only say what a wrong centre leads to.
void check_centre(Board& board, Clues& clues) {
  constexpr std::array<u64, 1> centre{4};
  deduce_from_set(board, clues, {centre});
}

// A fault that shows before any cell is filled makes the plainest reason.
void check_sets_as_given(Board& board, Clues& clues) {
  if (!board.sum || board.cells.size() > most_blanks_in_equations) return;
  board.rules.for_each_set(
      board.order, [&](const BalancedSet& set) { deduce_from_set(board, clues, set, false); });
}

void fill_single_blanks(Board& board, Clues& clues) {
  for (bool learnt = true; std::exchange(learnt, false);) {
    const bool had_sum = board.sum.has_value();
    board.rules.for_each_set(board.order, [&](const BalancedSet& set) {
      if (!set.name.empty() || set.cells[0] % board.order == 0) check_interrupt();
      learnt |= deduce_from_set(board, clues, set);
    });
    if (!had_sum) check_sum_against_values(board);
  }
}

// Consecutive values lie evenly about the mean.
void check_consecutive_cells(const Board& board) {
  const Wide n = board.order;
  for (u64 cell = 0; cell < board.cells.size(); ++cell) {
    const u64 side = board.consecutive_side(cell).value_or(0);
    const Wide offset = 2 * (n * board.cells[cell] - board.sum.value_or(0));
    if (!board.is_blank[cell] && std::max(offset, -offset) > n * (side * side - 1))
      throw NoSolution(
          fmt::format("with the sum {}, {} cannot be {}: the square of order {} round it needs "
                      "consecutive values",
                      board.sum.value_or(0), board.name_of_cell(cell), board.cells[cell], side));
  }
}

// If the other values are all odd, say, a line with 2 in it could not match the lines without.
void drop_odd_one_out(Board& board) {
  const Values& values = board.values;
  if (values.is_evenly_spaced() || board.order < 2) return;
  Values rest = values.within(values.least() + 1, values.greatest());
  if (rest.step() > values.step()) board.values = std::move(rest);
}

void narrow_values(Board& board) {
  drop_odd_one_out(board);
  check_sum_against_values(board);
  if (!board.sum) return;
  const Wide n = board.order, sum = *board.sum;
  Values& values = board.values;
  if (board.rules.consecutive != Consecutive::nowhere) {
    const Wide twice_least = 2 * sum / n - (n * n - 1);
    if (2 * sum % n != 0 || twice_least % 2 != 0)
      throw NoSolution(fmt::format("no {} consecutive integers give the sum {}", n * n, sum));
    check_consecutive_cells(board);
    values = values.within(twice_least / 2, twice_least / 2 + n * n - 1);
    if (board.rules.consecutive == Consecutive::whole)
      board.rules.consecutive = Consecutive::nowhere;
  } else if (n > 1) {
    values = values.within(sum - total_from(values, values.count() - (n - 1), board.order - 1),
                           sum - total_from(values, 0, board.order - 1));
  }
}

void check_clues_remain(const Board& board) {
  const Wide least = board.values.least(), greatest = board.values.greatest();
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (const i64 value = board.cells[cell];
        !board.is_blank[cell] && (value < least || value > greatest))
      throw NoSolution(
          fmt::format("{} holds {}, and the sums leave room only for values from {} to {}",
                      board.name_of_cell(cell), value, least, greatest));
}

void check_powers(const Board& board) {
  const Verdict verdict = verify(Matrix(board.order, std::span<const i64>(board.cells)),
                                 {.properties = board.required});
  if (const Properties lacking = board.required - verdict.holds; !lacking.empty())
    throw NoSolution(fmt::format("the only square that fits is not {}", lacking.names()[0]));
}

}  // namespace

void deduce_from_single_blanks(Board& board) {
  check_sum_against_values(board);
  Clues clues(board);
  fill_single_blanks(board, clues);
}

void deduce(Board& board) {
  if (board.values.count() < board.cells.size()) check_sum_against_values(board);
  Clues clues(board);
  check_sum_against_values(board);
  check_sets_as_given(board, clues);
  if (board.order == 3 && board.sum) check_centre(board, clues);
  fill_single_blanks(board, clues);
  if (board.blanks() <= most_blanks_in_equations) eliminate(board, clues);
  narrow_values(board);
  check_sum_against_values(board);
  check_clues_remain(board);
  if (board.rules.power > 1 && board.blanks() == 0) check_powers(board);
}

}  // namespace loshu::search

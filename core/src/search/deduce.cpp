// Deduction looks at one set of cells at a time, as a person does, so that a board with no solution
// gets a reason that is easy to follow.
#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

namespace loshu::search {
namespace {

// The sum of `count` values in rising order, starting from the one at index `first`.
Wide sum_of_values(const Values& values, Wide first, u64 count) {
  if (values.is_evenly_spaced())
    return (values.at(first) + values.at(first + count - 1)) * count / 2;
  Wide total = 0;
  for (u64 k = 0; k < count; ++k) total += values.at(first + k);
  return total;
}

// The least and the greatest sum that `count` of the board's cells can have.
std::pair<Wide, Wide> sum_bounds(const Board& board, u64 count) {
  const Values& values = board.values;
  const u64 repeats = std::min(board.max_repeats, count - 1), others = count - repeats;
  return {values.least() * repeats + sum_of_values(values, 0, others),
          values.greatest() * repeats + sum_of_values(values, values.count() - others, others)};
}

// The n rows hold n² of the values, so those bound the sum, or fix it.
void check_sum_against_values(Board& board) {
  const Values& values = board.values;
  const u64 n = board.order, cells = n * n;
  if (!board.has_enough_values())
    throw NoSolution(fmt::format("a square of order {} needs {} values, and only {} can be used", n,
                                 cells, values.count()),
                     Remedy::other_values);
  const auto [least, most] = sum_bounds(board, cells);
  if (least == most && least % n != 0)
    throw NoSolution(fmt::format("the values add up to {}, which {} rows cannot share equally",
                                 board.text(least), n));
  if (least == most && !board.sum) board.sum = least / n;
  if (!board.sum) return;

  const Wide sum = *board.sum;
  const auto refuse = [&](const std::string& need) {
    throw NoSolution(fmt::format("with values from {}, the magic sum is {}, not {}",
                                 values.describe(board.scale), need, board.text(sum)),
                     Remedy::other_values);
  };
  if (least == most && sum * n != least) refuse(board.text(least / n));
  if (sum * n < least) refuse("at least " + board.text(least / n + (least % n > 0 ? 1 : 0)));
  if (sum * n > most) refuse("at most " + board.text(most / n - (most % n < 0 ? 1 : 0)));
  const Wide step = values.step(), rest = (values.least() * n % step + step) % step;
  if ((sum - rest) % step != 0)
    refuse(fmt::format("{}a multiple of {}", rest > 0 ? board.text(rest) + " more than " : "",
                       board.text(step)));
}

std::string name_of_set(const Board& board, const BalancedSet& set) {
  if (!set.name.empty()) return fmt::format(fmt::runtime(set.name), set.number);
  const std::string first = board.name_of_cell(set.cells.front());
  if (set.cells.size() > 2) return "the 2 x 2 block at " + first;
  return fmt::format("the pair at {} and {}", first, board.name_of_cell(set.cells.back()));
}

// Checks one set, and fills its last blank or learns the line sum from it. Returns whether it did.
bool deduce_from_set(Board& board, FilledCells& filled, const BalancedSet& set,
                     bool may_fill = true) {
  const u64 n = board.order, size = set.cells.size();
  Wide filled_sum = 0;
  u64 blanks = 0, last_blank = 0;
  for (const u64 cell : set.cells) {
    filled_sum += board.cells[cell];
    if (!board.is_blank[cell]) continue;
    ++blanks;
    last_blank = cell;
  }
  if (!board.sum) {
    if (blanks > 0 || filled_sum * n % size != 0) return false;
    board.sum = filled_sum * n / size;
    return true;
  }

  const Wide target = *board.sum * size / n, rest = target - filled_sum;
  const bool is_whole = target * n == *board.sum * size;
  const auto refuse = [&](const std::string& fault) {
    const std::string needed = board.text(*board.sum * size, static_cast<i64>(n));
    throw NoSolution(size == 1
                         ? fmt::format("{} must be {}{}", board.name_of_cell(set.cells[0]), needed,
                                       is_whole ? "" : ", which is not " + board.kind_of_value())
                         : fmt::format("{}{} {}, and must sum to {}", filled.message_prefix(),
                                       name_of_set(board, set), fault, needed));
  };
  if (!is_whole)
    refuse(board.scale.is_whole() ? "holds whole numbers" : "holds multiples of " + board.text(1));
  if (blanks == 0 && rest != 0) refuse("sums to " + board.text(filled_sum));
  if (blanks > 0 && rest <= 0 && filled.min_sum_of(blanks) > 0)
    refuse("is not full, already sums to " + board.text(filled_sum));
  if (blanks == 1 && may_fill) filled.place(last_blank, rest);
  if (blanks > 1 && rest < filled.min_sum_of(blanks))
    refuse("will sum to at least " + board.text(filled_sum + filled.min_sum_of(blanks)));
  if (blanks > 1 && rest > filled.max_sum_of(blanks))
    refuse("will sum to at most " + board.text(filled_sum + filled.max_sum_of(blanks)));
  return blanks == 1;
}

// At order 3 the centre is a third of the sum. Elimination would find that too, but would give a
// less direct reason.
void check_centre(Board& board, FilledCells& filled) {
  constexpr std::array<u64, 1> centre{4};
  deduce_from_set(board, filled, {centre});
}

// A fault that shows before any cell is filled makes the plainest reason.
void check_sets_as_given(Board& board, FilledCells& filled) {
  if (!board.sum || board.cells.size() > max_blanks_in_equations) return;
  board.constraints.for_each_set(
      board.order, [&](const BalancedSet& set) { deduce_from_set(board, filled, set, false); });
}

void fill_single_blanks(Board& board, FilledCells& filled) {
  for (bool learnt = true; learnt;) {
    learnt = false;
    const bool had_sum = board.sum.has_value();
    board.constraints.for_each_set(board.order, [&](const BalancedSet& set) {
      if (!set.name.empty() || set.cells[0] % board.order == 0) check_interrupt();
      learnt |= deduce_from_set(board, filled, set);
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

// Drops the least value if all the others have a larger common step, as the primes after 2 do. A
// line that held it could not have the same sum as the lines that do not.
void drop_unusable_least_value(Board& board) {
  const Values& values = board.values;
  if (values.is_evenly_spaced() || board.order < 2 || !board.has_distinct_cells()) return;
  Values rest = values.within(values.least() + 1, values.greatest());
  if (rest.step() > values.step()) board.values = std::move(rest);
}

// Drops the values that are too large or too small for any line with the board's sum.
void narrow_values(Board& board) {
  drop_unusable_least_value(board);
  check_sum_against_values(board);
  if (!board.sum) return;
  const Wide n = board.order, sum = *board.sum;
  Values& values = board.values;
  if (board.constraints.consecutive != Consecutive::nowhere) {
    const Wide twice_least = 2 * sum / n - (n * n - 1);
    if (2 * sum % n != 0 || twice_least % 2 != 0)
      throw NoSolution(fmt::format("no {} consecutive integers give the sum {}", n * n, sum));
    check_consecutive_cells(board);
    values = values.within(twice_least / 2, twice_least / 2 + n * n - 1);
    if (board.constraints.consecutive == Consecutive::whole)
      board.constraints.consecutive = Consecutive::nowhere;
  } else if (n > 1) {
    const auto [least, most] = sum_bounds(board, board.order - 1);
    values = values.within(sum - most, sum - least);
  }
}

// Narrowing the values may have excluded one that is already on the board.
void check_cells_within_values(const Board& board) {
  const Wide least = board.values.least(), greatest = board.values.greatest();
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (const i64 value = board.cells[cell];
        !board.is_blank[cell] && (value < least || value > greatest))
      throw NoSolution(fmt::format(
          "{} holds {}, and the sums leave room only for values from {} to {}",
          board.name_of_cell(cell), board.text(value), board.text(least), board.text(greatest)));
}

// No balanced set says that the sums of powers agree, or that a square is antimagic.
void check_full_board(const Board& board) {
  const Verdict verdict = verify(Matrix(board.order, std::span<const i64>(board.cells)),
                                 {.properties = board.required});
  if (const Properties lacking = board.required - verdict.holds; !lacking.empty())
    throw NoSolution(fmt::format("the only square that fits is not {}", lacking.names()[0]));
}

}  // namespace

void deduce_from_single_blanks(Board& board) {
  check_sum_against_values(board);
  FilledCells filled(board);
  fill_single_blanks(board, filled);
}

void deduce(Board& board) {
  if (!board.has_enough_values()) check_sum_against_values(board);
  FilledCells filled(board);
  check_sum_against_values(board);
  check_sets_as_given(board, filled);
  if (board.order == 3 && board.sum && board.constraints.has(main_diagonals))
    check_centre(board, filled);
  fill_single_blanks(board, filled);
  if (board.blanks() <= max_blanks_in_equations) eliminate(board, filled);
  narrow_values(board);
  check_sum_against_values(board);
  check_cells_within_values(board);
  if ((board.constraints.power > 1 || board.constraints.generators.empty()) && board.blanks() == 0)
    check_full_board(board);
}

}  // namespace loshu::search

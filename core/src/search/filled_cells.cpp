// Checks each value that goes on a board, and says why if it cannot.
#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

namespace loshu::search {

std::vector<i64> sorted_clues(const Question& question) {
  std::vector<i64> clues;
  clues.reserve(question.cells.size() - question.blanks());
  for (u64 cell = 0; cell < question.cells.size(); ++cell)
    if (!question.is_blank[cell]) clues.push_back(question.cells[cell]);
  std::ranges::sort(clues, [compared = u64{0}](i64 a, i64 b) mutable {
    if (++compared % (1 << 20) == 0) check_interrupt();
    return a < b;
  });
  return clues;
}

u64 repeats_in(std::span<const i64> sorted) {
  u64 repeats = 0;
  for (std::size_t k = 1; k < sorted.size(); ++k)
    if (sorted[k] == sorted[k - 1]) ++repeats;
  return repeats;
}

Wide count_in(std::span<const i64> sorted, Wide value) {
  const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
  return last - first;
}

FilledCells::FilledCells(Board& board) : board_(board), clues_(sorted_clues(board)) {
  const Values& values = board.values;
  for (u64 cell = 0; cell < board.cells.size(); ++cell) {
    if (cell % board.order == 0) check_interrupt();
    if (board.is_blank[cell]) continue;
    if (const std::string why = why_not_allowed(board.cells[cell]); !why.empty())
      throw NoSolution(fmt::format("{} holds {}, {}", board.name_of_cell(cell),
                                   board.text(board.cells[cell]), why),
                       values.contains(board.cells[cell]) ? Remedy::none : Remedy::other_values);
  }
  check_repeated_clues();

  const u64 max_count = std::min<u64>(std::max<u64>(board.order, 4), board.blanks());
  const auto add_unused = [&](std::vector<Wide>& sums, Wide index, int direction) {
    // If a blank may repeat a value, that is always the least, or the greatest.
    for (; sums.size() <= max_count; index += board.repeats_left > 0 ? 0 : direction) {
      const Wide value = values.at(index), copy = index - values.count_below(value);
      if (board.repeats_left > 0 || copy >= uses_of(value)) sums.push_back(sums.back() + value);
    }
  };
  add_unused(min_sums_, 0, 1);
  add_unused(max_sums_, values.count() - 1, -1);
}

void FilledCells::check_repeated_clues() {
  board_.repeats_left = board_.max_repeats;
  for (std::size_t k = 1, uses = 1; k < clues_.size(); ++k) {
    const i64 value = clues_[k];
    uses = value == clues_[k - 1] ? uses + 1 : 1;
    if (uses == 1 || uses <= board_.values.copies_of(value) || take_repeat()) continue;
    if (uses > 2)
      throw NoSolution(
          fmt::format("{} is given more often than the values hold it", board_.text(value)));
    const u64 first = cell_holding(value);
    throw NoSolution(fmt::format("{} is given twice, in {} and in {}, and may be used only once",
                                 board_.text(value), board_.name_of_cell(first),
                                 board_.name_of_cell(cell_holding(value, first + 1))));
  }
}

bool FilledCells::take_repeat() {
  if (board_.repeats_left == 0) return false;
  --board_.repeats_left;
  return true;
}

Wide FilledCells::uses_of(Wide value) const {
  return count_in(clues_, value) + placed_.count(static_cast<i64>(value));
}

void FilledCells::place(u64 cell, Wide value) {
  std::string why = why_not_allowed(value);
  const auto value64 = static_cast<i64>(value);
  if (why.empty() && uses_of(value) >= board_.values.copies_of(value) && !take_repeat())
    why = (std::ranges::binary_search(clues_, value64) ? "which is already in " : "and so would ") +
          board_.name_of_cell(cell_holding(value64));
  if (!why.empty())
    throw NoSolution(fmt::format("{}{} would have to be {}, {}", message_prefix(),
                                 board_.name_of_cell(cell), board_.text(value), why),
                     board_.values.contains(value) ? Remedy::none : Remedy::other_values);
  placed_.insert(value64);
  board_.cells[cell] = value64;
  board_.is_blank[cell] = false;
}

std::string FilledCells::why_not_allowed(Wide value) const {
  if (!Values::integers().contains(value)) return "which is beyond 64 bits";
  if (!board_.values.contains(value))
    return "which is not among " + board_.values.describe(board_.scale);
  if (board_.only_squares && !is_perfect_square(value)) return "which is not a square";
  return board_.passes_filter(value) ? "" : "which is not a prime";
}

u64 FilledCells::cell_holding(i64 value, u64 from) const {
  while (board_.is_blank[from] || board_.cells[from] != value) ++from;
  return from;
}

}  // namespace loshu::search

// Checks each value that goes on a board, and says why if it cannot.
#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

namespace loshu::search {

FilledCells::FilledCells(Board& board) : board_(board) {
  const Values& values = board.values;
  clues_.reserve(board.cells.size() - board.blanks());
  for (u64 cell = 0; cell < board.cells.size(); ++cell) {
    if (cell % board.order == 0) check_interrupt();
    if (board.is_blank[cell]) continue;
    if (const std::string why = why_not_allowed(board.cells[cell]); !why.empty())
      throw NoSolution(
          fmt::format("{} holds {}, {}", board.name_of_cell(cell), board.cells[cell], why),
          values.contains(board.cells[cell]) ? Remedy::none : Remedy::other_values);
    clues_.push_back(board.cells[cell]);
  }
  std::ranges::sort(clues_, [compared = u64{0}](i64 a, i64 b) mutable {
    if (++compared % (1 << 20) == 0) check_interrupt();
    return a < b;
  });
  if (const auto repeat = std::ranges::adjacent_find(clues_); repeat != clues_.end()) {
    const u64 first = cell_holding(*repeat);
    throw NoSolution(fmt::format(
        "{} is given twice, in {} and in {}, and the values must all differ", *repeat,
        board.name_of_cell(first), board.name_of_cell(cell_holding(*repeat, first + 1))));
  }

  const u64 max_count = std::min<u64>(std::max<u64>(board.order, 4), board.blanks());
  const auto add_unused = [&](std::vector<Wide>& sums, Wide index, int direction) {
    for (; sums.size() <= max_count; index += direction)
      if (!std::binary_search(clues_.begin(), clues_.end(), values.at(index)))
        sums.push_back(sums.back() + values.at(index));
  };
  add_unused(min_sums_, 0, 1);
  add_unused(max_sums_, values.count() - 1, -1);
}

void FilledCells::place(u64 cell, Wide value) {
  const std::string_view prefix = message_prefix();
  std::string why = why_not_allowed(value);
  const auto value64 = static_cast<i64>(value);
  if (why.empty() && std::ranges::binary_search(clues_, value64))
    why = "which is already in " + board_.name_of_cell(cell_holding(value64));
  if (why.empty() && !placed_.try_emplace(value64, cell).second)
    why = "and so would " + board_.name_of_cell(placed_[value64]);
  if (!why.empty())
    throw NoSolution(
        fmt::format("{}{} would have to be {}, {}", prefix, board_.name_of_cell(cell), value, why),
        board_.values.contains(value) ? Remedy::none : Remedy::other_values);
  board_.cells[cell] = value64;
  board_.is_blank[cell] = false;
}

std::string FilledCells::why_not_allowed(Wide value) const {
  if (!Values::integers().contains(value)) return "which is beyond 64 bits";
  if (!board_.values.contains(value)) return "which is not among " + board_.values.describe();
  const auto value_filter = board_.constraints.value_filter;
  return value_filter == nullptr || value_filter(value) ? ""
                                                        : "which the required properties rule out";
}

u64 FilledCells::cell_holding(i64 value, u64 from) const {
  while (board_.is_blank[from] || board_.cells[from] != value) ++from;
  return from;
}

}  // namespace loshu::search

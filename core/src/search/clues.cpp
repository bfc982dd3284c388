#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

namespace loshu::search {

Clues::Clues(Board& board) : board_(board) {
  const Values& values = board.values;
  given_.reserve(board.cells.size() - board.blanks());
  for (u64 cell = 0; cell < board.cells.size(); ++cell) {
    if (cell % board.order == 0) check_interrupt();
    if (board.is_blank[cell]) continue;
    if (const std::string why = why_not_allowed(board.cells[cell]); !why.empty())
      throw NoSolution(
          fmt::format("{} holds {}, {}", board.name_of_cell(cell), board.cells[cell], why),
          values.contains(board.cells[cell]) ? Remedy::none : Remedy::other_values);
    given_.push_back(board.cells[cell]);
  }
  std::ranges::sort(given_, [compared = u64{0}](i64 a, i64 b) mutable {
    if (++compared % (1 << 20) == 0) check_interrupt();
    return a < b;
  });
  if (const auto repeat = std::ranges::adjacent_find(given_); repeat != given_.end()) {
    const u64 first = find(*repeat);
    throw NoSolution(
        fmt::format("{} is given twice, in {} and in {}, and the values must all differ", *repeat,
                    board.name_of_cell(first), board.name_of_cell(find(*repeat, first + 1))));
  }

  const u64 most = std::min<u64>(std::max<u64>(board.order, 4), board.blanks());
  const auto add_unused = [&](std::vector<Wide>& sums, Wide index, int direction) {
    for (; sums.size() <= most; index += direction)
      if (!std::binary_search(given_.begin(), given_.end(), values.at(index)))
        sums.push_back(sums.back() + values.at(index));
  };
  add_unused(least_sums_, 0, 1);
  add_unused(greatest_sums_, values.count() - 1, -1);
}

void Clues::place(u64 cell, Wide value) {
  const std::string_view before = preamble();
  std::string why = why_not_allowed(value);
  const auto held = static_cast<i64>(value);
  if (why.empty() && std::ranges::binary_search(given_, held))
    why = "which is already in " + board_.name_of_cell(find(held));
  if (why.empty() && !placed_.try_emplace(held, cell).second)
    why = "and so would " + board_.name_of_cell(placed_[held]);
  if (!why.empty())
    throw NoSolution(
        fmt::format("{}{} would have to be {}, {}", before, board_.name_of_cell(cell), value, why),
        board_.values.contains(value) ? Remedy::none : Remedy::other_values);
  board_.cells[cell] = held;
  board_.is_blank[cell] = false;
}

std::string Clues::why_not_allowed(Wide value) const {
  if (!Values::integers().contains(value)) return "which is beyond 64 bits";
  if (!board_.values.contains(value)) return "which is not among " + board_.values.describe();
  const auto admits = board_.rules.admits;
  return admits == nullptr || admits(value) ? "" : "which the required properties rule out";
}

u64 Clues::find(i64 value, u64 from) const {
  while (board_.is_blank[from] || board_.cells[from] != value) ++from;
  return from;
}

}  // namespace loshu::search

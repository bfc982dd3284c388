// Deduction from all the sums at once, by Gaussian elimination. It solves most puzzles whose values
// have no bound.
#include "search/board.hpp"

#include <fmt/format.h>

namespace loshu::search {
namespace {

// A row with only its pivot fixes that cell, or the line sum.
void fill_if_forced(Board& board, FilledCells& filled, u64 pivot, const Equation& row) {
  const i64 factor = common_factor(row.terms);
  const bool is_sum = pivot == board.sum_variable(), is_whole = row.constant % factor == 0;
  if (!is_whole && row.terms.size() > 1)
    throw NoSolution(board.scale.is_whole() ? "the sums can be met only with fractions"
                                            : "the sums can be met only with finer fractions");
  if (row.terms.size() > 1) return;
  if (!is_whole)
    throw NoSolution(fmt::format("{} would have to be {}, which is not {}",
                                 is_sum ? "the sum" : board.name_of_cell(pivot),
                                 board.text(row.constant, factor), board.kind_of_value()));
  if (is_sum) {
    board.sum = row.constant / factor;
  } else {
    filled.place(pivot, row.constant / factor);
  }
}

// Two cells are always equal if the free variables give them by one formula.
void refuse_equal_cells(const Board& board, const LinearSystem& system) {
  using Formula = std::tuple<i64, std::vector<Term>, Wide>;
  std::map<Formula, u64> cells;
  u64 allowed = board.repeats_left + board.values.extra_copies();
  for (u64 cell = 0; cell < board.cells.size(); ++cell) {
    if (!board.is_blank[cell]) continue;
    Formula formula{1, {{cell, -1}}, 0};
    if (const auto found = system.rows().find(cell); found != system.rows().end()) {
      const Equation& row = found->second;
      auto& [cell_coefficient, terms, constant] = formula;
      const i64 factor = common_factor(row.terms);
      terms.clear();
      for (const auto& [variable, coefficient] : row.terms)
        if (variable != cell) terms.push_back({variable, coefficient / factor});
      cell_coefficient = row.coefficient_of(cell) / factor;
      constant = row.constant / factor;
    }
    if (const auto [other, is_new] = cells.try_emplace(formula, cell); !is_new && allowed-- == 0)
      throw NoSolution(fmt::format("{} and {} would have to be equal",
                                   board.name_of_cell(other->second), board.name_of_cell(cell)));
  }
}

// If a cell falls as the sum rises, the least value caps the sum, and so every cell.
void cap_values(Board& board, const LinearSystem& system) {
  const Wide least = board.values.least();
  if (board.sum || least < 0) return;
  for (const auto& [pivot, row] : system.rows()) {
    const i64 sum_coefficient = row.coefficient_of(board.sum_variable());
    if (sum_coefficient > 0 && std::ranges::min(row.terms, {}, &Term::coefficient).coefficient > 0)
      board.values = board.values.within(least, row.constant / sum_coefficient);
  }
}

}  // namespace

void eliminate(Board& board, FilledCells& filled) {
  LinearSystem system;
  board.constraints.for_each_set(board.order, [&](const BalancedSet& set) {
    if (!system.add(board.equation_of(set.cells)))
      throw NoSolution("the sums that it needs contradict one another");
  });
  for (const auto& [pivot, row] : system.rows()) fill_if_forced(board, filled, pivot, row);
  refuse_equal_cells(board, system);
  cap_values(board, system);
}

}  // namespace loshu::search

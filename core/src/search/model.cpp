// Translates a board's cells, values and constraints into a model's variables, ranks and equations.
#include "search/model.hpp"

#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::search {
namespace {

// Rewrites an equation in cells and values as one in variables and ranks.
Equation in_ranks(const Model& model, Equation equation) {
  for (auto& [variable, coefficient] : equation.terms) {
    const bool is_sum = variable == model.order * model.order;
    equation.constant -= model.origin * coefficient * (is_sum ? model.order : 1);
    variable =
        static_cast<u64>(std::ranges::lower_bound(model.blanks, variable) - model.blanks.begin());
  }
  equation.constant /= model.step;
  return equation;
}

// The equation of a balanced set. Its ranks must have a whole sum, which deduction has checked only
// for full-length lines.
Equation balanced_in_ranks(const Model& model, const Board& board, std::span<const u64> cells) {
  const auto count = static_cast<i64>(cells.size());
  if (board.sum &&
      (*board.sum - model.origin * model.order) / model.step * count % model.order != 0)
    throw NoSolution("no such values can meet the sums that it needs");
  Equation equation = in_ranks(model, board.equation_of(cells));
  if (const i64 factor = common_factor(equation.terms); factor > 1) equation.divide_by(factor);
  return equation;
}

// Sets the ranks that the blanks may take.
void set_domain(Model& model, const Board& board) {
  const Values& values = board.values;
  const auto rank_of = [&](Wide value) {
    return static_cast<int>((value - model.origin) / model.step);
  };
  std::vector<int>& used = model.filled_ranks;
  const std::vector<i64> clues = sorted_clues(board);
  std::ranges::transform(clues, std::back_inserter(used), rank_of);
  if (values.is_evenly_spaced()) {
    int first = 0;
    for (const int rank : model.repeats_left > 0 ? std::span<int>() : used) {
      if (first < rank) model.domain.emplace_back(first, rank - 1);
      first = rank + 1;
    }
    if (first < values.count()) model.domain.emplace_back(first, rank_of(values.greatest()));
    return;
  }
  for (Wide k = 0; k < values.count(); k += values.copies_of(values.at(k))) {
    const int rank = rank_of(values.at(k));
    const Wide left = values.copies_of(values.at(k)) - count_in(clues, values.at(k));
    if (left > 0 || model.repeats_left > 0) model.domain.emplace_back(rank, rank);
    if (left > 1) model.copies[rank] = static_cast<int>(left);
  }
}

// Gives each line of an antimagic square its blank, and the equation that this balances.
void add_line_blanks(Model& model, const Board& board, i64 least_offset) {
  const u64 cells = board.cells.size(), lines = 2 * board.order + 2, first = model.blanks.size();
  // Confines some variables to `count` ranks from `least`. Between them they take `total`.
  const auto confine = [&](u64 begin, u64 end, u64 least, u64 count, Wide total) {
    Equation& all = model.equations.emplace_back(Equation{{}, total});
    for (u64 variable = begin; variable < end; ++variable) {
      model.inequalities.push_back({{{{variable, 2}}, 2 * least + count - 1}, count - 1});
      all.terms.push_back({variable, 1});
    }
  };
  magic_lines(board.order, [&](const BalancedSet& set) {
    Equation line = in_ranks(model, board.equation_of(set.cells));
    line.terms.push_back({model.blanks.size(), 1});
    line.constant += Wide{cells} + lines - 1 + least_offset;
    model.equations.push_back(std::move(line));
    model.blanks.push_back(cells + model.blanks.size() - first);
  });
  const auto sum_below = [](Wide end) { return end * (end - 1) / 2; };
  confine(0, first, 0, cells,
          sum_below(cells) -
              std::accumulate(model.filled_ranks.begin(), model.filled_ranks.end(), Wide{0}));
  confine(first, first + lines, cells, lines, sum_below(cells + lines) - sum_below(cells));
  model.domain.emplace_back(cells, cells + lines - 1);
}

// Twice the cell's distance from the mean is less than the number of consecutive values.
Inequality consecutive_inequality(const Model& model, const Board& board, u64 cell, u64 side) {
  Equation distance = board.equation_of({&cell, 1});
  for (Term& term : distance.terms) term.coefficient *= 2;
  distance.constant *= 2;
  return {in_ranks(model, distance), Wide{model.order} * (side * side - 1) / model.step};
}

std::vector<Equation> power_sums_of(const Model& model, const Board& board, unsigned power) {
  std::vector<Equation> lines;
  magic_lines(board.order, [&](const BalancedSet& set) {
    Equation line;
    Wide filled_sum = 0;
    for (const u64 cell : set.cells) {
      const Wide rank = (board.cells[cell] - model.origin) / model.step;
      if (board.is_blank[cell]) {
        line.terms.push_back({cell, 1});
      } else {
        filled_sum += rank_to_power(rank, static_cast<int>(power));
      }
    }
    lines.push_back({in_ranks(model, line).terms, filled_sum});
  });
  return lines;
}

}  // namespace

Model::Model(const Board& board)
    : order(board.order),
      origin(board.values.least()),
      step(board.values.step()),
      repeats_left(board.repeats_left),
      has_unknown_sum(!board.sum) {
  if (greatest_rank(board.values) >= max_ranks(order))
    throw Error(
        fmt::format("the values from {} to {} are beyond the solver's range; at order {} it "
                    "can search among numbers up to {} apart",
                    board.text(origin), board.text(board.values.greatest()), order,
                    board.text(max_ranks(order))));
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (board.is_blank[cell]) blanks.push_back(cell);
  set_domain(*this, board);
  if (const auto offset = board.constraints.least_sum_offset)
    add_line_blanks(*this, board, *offset);
  board.constraints.for_each_set(order, [&](const BalancedSet& set) {
    if (Equation equation = balanced_in_ranks(*this, board, set.cells); !equation.terms.empty())
      equations.push_back(std::move(equation));
  });
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (const auto side = board.consecutive_side(cell);
        side && (board.is_blank[cell] || !board.sum))
      inequalities.push_back(consecutive_inequality(*this, board, cell, *side));
  for (unsigned power = 2; power <= board.constraints.power; ++power)
    power_sums.push_back(power_sums_of(*this, board, power));
  levels = choose_levels(*this);
}

std::vector<i64> Model::square_of(const Board& board, std::span<const int> ranks) const {
  std::vector<i64> cells = board.cells;
  for (u64 k = 0; k < blanks.size() && blanks[k] < cells.size(); ++k)
    cells[blanks[k]] = static_cast<i64>(origin + step * ranks[k]);
  return cells;
}

}  // namespace loshu::search

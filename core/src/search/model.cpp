// Translates a board's cells, values and constraints into a model's variables, ranks and equations.
#include "search/model.hpp"

#include "parallel.hpp"
#include "search/board.hpp"

#include <fmt/format.h>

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
  if (const i64 factor = common_factor(equation.terms); factor > 1) {
    for (Term& term : equation.terms) term.coefficient /= factor;
    equation.constant /= factor;
  }
  return equation;
}

// The ranks of the values that are not on the board, as intervals.
std::vector<std::pair<int, int>> domain_of(const Model& model, const Board& board) {
  const Values& values = board.values;
  const auto rank = [&](Wide value) {
    return static_cast<int>((value - model.origin) / model.step);
  };
  std::vector<int> used;
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (!board.is_blank[cell]) used.push_back(rank(board.cells[cell]));
  std::ranges::sort(used);

  std::vector<std::pair<int, int>> intervals;
  // Adds first..last, split at the used ranks. It must be called in rising order.
  auto add_interval = [&, next = used.begin()](int first, int last) mutable {
    for (; next != used.end() && *next <= last; ++next) {
      if (first < *next) intervals.emplace_back(first, *next - 1);
      first = std::max(first, *next + 1);
    }
    if (first <= last) intervals.emplace_back(first, last);
  };
  if (values.is_evenly_spaced()) {
    add_interval(0, rank(values.greatest()));
  } else {
    for (Wide k = 0; k < values.count(); ++k) add_interval(rank(values.at(k)), rank(values.at(k)));
  }
  return intervals;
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
        filled_sum += rank * rank * (power == 3 ? rank : 1);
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
      has_unknown_sum(!board.sum) {
  if ((board.values.greatest() - origin) / step >= max_ranks(order))
    throw Error(
        fmt::format("the values from {} to {} are beyond the solver's range; at order {} it "
                    "can search among numbers up to {} apart",
                    origin, board.values.greatest(), order, max_ranks(order)));
  for (u64 cell = 0; cell < board.cells.size(); ++cell)
    if (board.is_blank[cell]) blanks.push_back(cell);
  domain = domain_of(*this, board);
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
  for (u64 k = 0; k < blanks.size(); ++k)
    cells[blanks[k]] = static_cast<i64>(origin + step * ranks[k]);
  return cells;
}

}  // namespace loshu::search

// Rows are combined by cross-multiplying, and then divided by their common factor, so that no
// fraction is needed and the numbers stay small.
#include "search/linear_system.hpp"

#include <loshu/search.hpp>

#include "parallel.hpp"

#include <numeric>

namespace loshu::search {
namespace {

// ax - by
template <class Number>
Number cross_difference(i64 a, Number x, i64 b, Number y) {
  Number left = 0, right = 0, difference = 0;
  if (__builtin_mul_overflow(a, x, &left) || __builtin_mul_overflow(b, y, &right) ||
      __builtin_sub_overflow(left, right, &difference))
    throw Stopped("the equations of a square so large need numbers beyond the solver's range");
  return difference;
}

// Takes `variable` out of `target`, by subtracting a multiple of `row`.
void cancel(Equation& target, const Equation& row, u64 variable) {
  const i64 a = row.coefficient_of(variable), b = target.coefficient_of(variable);
  Equation result{{}, cross_difference(a, target.constant, b, row.constant)};
  // Merge the two sorted lists of terms.
  auto in_target = target.terms.cbegin(), in_row = row.terms.cbegin();
  while (in_target != target.terms.end() || in_row != row.terms.end()) {
    const u64 next = std::min(in_target != target.terms.end() ? in_target->variable : ~u64{0},
                              in_row != row.terms.end() ? in_row->variable : ~u64{0});
    const auto take = [next](auto& term, const Equation& of) -> i64 {
      if (term == of.terms.end() || term->variable != next) return 0;
      return (term++)->coefficient;
    };
    if (const i64 coefficient = cross_difference(a, take(in_target, target), b, take(in_row, row)))
      result.terms.push_back({next, coefficient});
  }
  if (const i64 factor = common_factor(result.terms); factor > 1)
    result.divide_by(std::gcd(factor, static_cast<i64>(result.constant % factor)));
  target = std::move(result);
}

}  // namespace

i64 Equation::coefficient_of(u64 variable) const {
  const auto term = std::ranges::lower_bound(terms, variable, {}, &Term::variable);
  return term != terms.end() && term->variable == variable ? term->coefficient : 0;
}

void Equation::divide_by(i64 divisor) {
  for (Term& term : terms) term.coefficient /= divisor;
  constant /= divisor;
}

i64 common_factor(const std::vector<Term>& terms) {
  i64 factor = 0;
  for (auto term = terms.begin(); term != terms.end() && factor != 1; ++term)
    factor = std::gcd(factor, term->coefficient);
  return factor;
}

bool LinearSystem::add(Equation equation) {
  check_interrupt();
  for (const Term& term : std::vector(equation.terms))
    if (const auto row = rows_.find(term.variable); row != rows_.end())
      cancel(equation, row->second, term.variable);
  if (equation.terms.empty()) return equation.constant == 0;
  const u64 pivot = equation.terms.front().variable;
  insert(pivot, std::move(equation));
  return true;
}

void LinearSystem::move_pivot(u64 pivot, u64 successor) {
  insert(successor, std::move(rows_.extract(pivot).mapped()));
}

void LinearSystem::insert(u64 pivot, Equation row) {
  if (row.coefficient_of(pivot) < 0) row.divide_by(-1);
  for (auto& [its_pivot, other] : rows_)
    if (other.coefficient_of(pivot) != 0) cancel(other, row, pivot);
  rows_.emplace(pivot, std::move(row));
}

}  // namespace loshu::search

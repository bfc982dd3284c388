// Turns a question into boards, with the constraints that the property table gives.
#include "search/board.hpp"

#include "parallel.hpp"
#include "properties/table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace loshu::search {
namespace {

void refuse_by_order(u64 order, Properties required) {
  for (const Property property : (required - Properties::basic()).members()) {
    const Definition& row = definition_of(property);
    if (order < row.least_order)
      throw NoSolution(
          fmt::format("no {} square has an order below {}", row.name, row.least_order));
    if (row.even_order && order % 2 == 1)
      throw NoSolution(fmt::format("every {} square has an even order", row.name));
  }
}

// The theorems are about 1..n², but those about sums hold for any n² evenly spaced values.
void refuse_by_theorem(const Question& question, Properties required) {
  if (required.has(Property::antimagic) && required.has(Property::semi_magic))
    throw NoSolution("the rows of an antimagic square have different sums");
  if (!required.has(Property::magic) || question.allows_repeats || !has_normal_ranks(question))
    return;
  if (question.values != Values::normal(question.order))
    required = required - Properties{Property::prime, Property::multiplicative};
  if (const auto theorem = why_none_exists(question.order, required))
    throw NoSolution(
        (theorem->find("normal") == std::string::npos ? "on n² evenly spaced values, " : "") +
        *theorem);
}

// If a property can hold in several ways, their generators go in `alternatives`, not in the result.
Constraints constraints_for(Properties required, std::vector<SetGenerator>& alternatives) {
  Constraints constraints;
  for (const Property property : required.members()) {
    const Definition& row = definition_of(property);
    const Conditions& conditions = row.conditions;
    if (row.test != nullptr && conditions == Conditions{})
      throw Error(fmt::format("there is no search for {} squares", row.name));
    constraints.power = std::max(constraints.power, conditions.power);
    constraints.consecutive = std::max(constraints.consecutive, conditions.consecutive);
    if (conditions.value_filter != nullptr) constraints.value_filter = conditions.value_filter;
    std::ranges::copy_if(
        conditions.one_of,
        std::back_inserter(conditions.one_of[1] ? alternatives : constraints.generators),
        [](SetGenerator generator) { return generator != nullptr; });
  }
  if (std::ranges::find_first_of(alternatives, constraints.generators) != alternatives.end())
    alternatives.clear();
  return constraints;
}

Values filtered_values(const Board& board, const Values& values) {
  if (!board.filters_values()) return values;
  if (values.count() > max_filtered_values)
    throw Error(fmt::format(
        "the values {} are beyond the solver's range; it can look for {} "
        "among up to {} numbers",
        values.describe(), board.only_squares ? "squares" : "primes", max_filtered_values));
  std::vector<i64> accepted;
  for (Wide k = 0; k < values.count(); ++k) {
    if (k % 1024 == 0) check_interrupt();
    if (board.passes_filter(values.at(k))) accepted.push_back(static_cast<i64>(values.at(k)));
  }
  return Values::list(std::move(accepted));
}

Values without_copies(const Values& values) {
  if (values.extra_copies() == 0) return values;
  std::vector<i64> different;
  for (Wide k = 0; k < values.count(); k += values.copies_of(values.at(k)))
    different.push_back(static_cast<i64>(values.at(k)));
  return Values::list(std::move(different));
}

// The rows average the magic sum M, and so do the columns. That leaves the two diagonals able to
// make up the total of 2n + 2 consecutive sums only if those start at M - n - 1, or at M - n.
std::vector<Board> antimagic_boards(const Board& common) {
  std::vector<Board> boards(common.blanks() > 0 ? 2 : 1, common);
  i64 offset = -static_cast<i64>(common.order);
  for (Board& board : boards) board.constraints.least_sum_offset = offset--;
  return boards;
}

}  // namespace

void Constraints::for_each_set(u64 order, const SetSink& sink) const {
  for (const SetGenerator generator : generators) generator(order, sink);
}

void Constraints::for_each_summed_set(u64 order, const SetSink& sink) const {
  least_sum_offset ? magic_lines(order, sink) : for_each_set(order, sink);
}

bool Constraints::has_only_lines() const {
  return generators.size() == (has(main_diagonals) ? 2 : 1) && power == 1 &&
         consecutive == Consecutive::nowhere;
}

bool is_perfect_square(Wide value) {
  const Wide root = value < 0 ? 0 : std::llround(std::sqrt(static_cast<double>(value)));
  return root * root == value;
}

bool Board::passes_filter(Wide value) const {
  return (!only_squares || is_perfect_square(value)) &&
         (constraints.value_filter == nullptr || constraints.value_filter(value));
}

Equation Board::equation_of(std::span<const u64> set) const {
  // order * (the sum of the cells) = (their number) * (the line sum), in lowest terms.
  const u64 factor = std::gcd(order, set.size());
  const auto cell_coefficient = static_cast<i64>(order / factor);
  const auto sum_coefficient = static_cast<i64>(set.size() / factor);
  Equation equation{{}, sum.value_or(0) * sum_coefficient};
  for (const u64 cell : set) {
    if (is_blank[cell]) equation.terms.push_back({cell, cell_coefficient});
    equation.constant -= Wide{cells[cell]} * cell_coefficient;
  }
  std::ranges::sort(equation.terms);
  if (!sum) equation.terms.push_back({sum_variable(), -sum_coefficient});
  return equation;
}

std::optional<u64> Board::consecutive_side(u64 cell) const {
  if (constraints.consecutive == Consecutive::nowhere) return std::nullopt;
  if (constraints.consecutive == Consecutive::whole) return order;
  const u64 i = cell / order, j = cell % order;
  return order - 2 * std::min({i, j, order - 1 - i, order - 1 - j, (order - 3) / 2});
}

std::string Board::kind_of_value() const {
  return scale.is_whole() ? "a whole number" : "a multiple of " + text(1);
}

std::string Board::name_of_cell(u64 cell) const {
  if (2 * cell + 1 == cells.size()) return "the centre";
  return fmt::format("row {}, column {}", cell / order + 1, cell % order + 1);
}

std::vector<Board> boards_of(Question question, u64 max_repeats) {
  if (const auto why = why_undefined(question.order, question.required))
    throw Error(*why + ", and a search is only for squares");
  const Properties required = with_prerequisites(with_kind(question.required));
  if (required.has(Property::antimagic) && question.sum)
    throw Error("an antimagic square has a different sum in each line, so it takes no sum");
  if (!question.scale.is_whole() && (required.has(Property::consecutive) ||
                                     required.has(Property::prime) || question.only_squares))
    throw Error("what is required needs whole numbers, and the question has fractions");
  if (required.has(Property::distinct)) question.allows_repeats = false;
  if (required.has(Property::distinct) || question.allows_repeats)
    question.values = without_copies(question.values);
  if (!question.allows_repeats) max_repeats = 0;
  if (required.has(Property::normal)) {
    question.values = question.values.within(1, question.cells.size());
    if (question.values != Values::normal(question.order))
      throw NoSolution(fmt::format("the required properties need all of {}",
                                   Values::normal(question.order).describe()));
  }
  refuse_by_theorem(question, required);
  refuse_by_order(question.order, required);
  std::vector<SetGenerator> alternatives;
  std::vector<Board> boards;
  boards.push_back({std::move(question), constraints_for(required, alternatives), max_repeats});
  deduce(boards[0]);
  constexpr u64 max_filtered_eagerly = 1 << 16;
  if (const Values& values = boards[0].values;
      boards[0].filters_values() && values.count() <= max_filtered_eagerly)
    restrict_values(boards[0], values.least(), values.greatest());
  if (definition_of(kind_for(required)).conditions.has_consecutive_sums)
    return antimagic_boards(boards[0]);
  if (alternatives.empty()) return boards;
  if (!boards[0].has_distinct_cells())
    throw Error("there is no search for self-complementary squares whose values may repeat");

  const Board common = std::move(boards[0]);
  boards.clear();
  for (const SetGenerator generator : alternatives) {
    Board board = common;
    board.constraints.generators.push_back(generator);
    try {
      deduce(board);
      boards.push_back(std::move(board));
    } catch (const NoSolution&) {
      // Another alternative may have a solution.
    }
  }
  if (boards.empty())
    throw NoSolution("no rotation or reflection of such a square can be its complement");
  return boards;
}

void restrict_values(Board& board, Wide low, Wide high) {
  Values values = filtered_values(board, board.values.within(low, high));
  if (values == board.values) return;
  board.values = std::move(values);
  deduce(board);
}

}  // namespace loshu::search

// From the required properties to the rules that the property table gives for them.
#include "search/board.hpp"

#include "parallel.hpp"
#include "properties/table.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::search {
namespace {

void refuse_by_order(u64 order, Properties required) {
  for (const Property property : (required - Properties::basic()).members()) {
    const Definition& row = definition_of(property);
    if (order < row.least_order)
      throw NoSolution(fmt::format("a {} square has order {} or more", row.name, row.least_order));
    if (row.even_order && order % 2 == 1)
      throw NoSolution(fmt::format("a {} square has an even order", row.name));
  }
}

// The theorems are about 1..n². No sum can tell other evenly spaced values from those.
void refuse_by_theorem(const Question& question, Properties required) {
  const Values& values = question.values;
  if (!values.is_evenly_spaced() || values.count() != question.cells.size()) return;
  if (values != Values::normal(question.order))
    required = required - Properties{Property::prime, Property::multiplicative};
  if (const auto theorem = why_none_exists(question.order, required))
    throw NoSolution(
        (theorem->find("normal") == std::string::npos ? "on n² evenly spaced values, " : "") +
        *theorem);
}

// Each family of a property that has a choice of them goes in `choices`.
Rules rules_for(Properties required, std::vector<SetFamily>& choices) {
  Rules rules;
  for (const Property property : required.members()) {
    const Definition& row = definition_of(property);
    const Conditions& conditions = row.conditions;
    if (row.test != nullptr && conditions == Conditions{})
      throw Error(fmt::format("there is no search for {} squares", row.name));
    rules.power = std::max(rules.power, conditions.power);
    rules.consecutive = std::max(rules.consecutive, conditions.consecutive);
    if (conditions.admits != nullptr) rules.admits = conditions.admits;
    std::ranges::copy_if(conditions.one_of,
                         std::back_inserter(conditions.one_of[1] ? choices : rules.families),
                         [](SetFamily family) { return family != nullptr; });
  }
  if (std::ranges::find_first_of(choices, rules.families) != choices.end()) choices.clear();
  return rules;
}

Values admitted_values(const Rules& rules, const Values& values) {
  if (rules.admits == nullptr) return values;
  if (values.count() > most_sifted_values)
    throw Error(
        fmt::format("the values {} are beyond the solver's range; it can look for primes "
                    "among up to {} numbers",
                    values.describe(), most_sifted_values));
  std::vector<i64> admitted;
  for (Wide k = 0; k < values.count(); ++k) {
    if (k % 1024 == 0) check_interrupt();
    if (rules.admits(values.at(k))) admitted.push_back(static_cast<i64>(values.at(k)));
  }
  return Values::list(std::move(admitted));
}

}  // namespace

void Rules::for_each_set(u64 order, const SetSink& sink) const {
  for (const SetFamily family : families) family(order, sink);
}

bool Rules::are_plain() const {
  return families.size() == 1 && power == 1 && consecutive == Consecutive::nowhere;
}

Equation Board::equation_of(std::span<const u64> balanced) const {
  const u64 factor = std::gcd(order, balanced.size());
  const auto of_cell = static_cast<i64>(order / factor);
  const auto of_sum = static_cast<i64>(balanced.size() / factor);
  Equation equation{{}, sum.value_or(0) * of_sum};
  for (const u64 cell : balanced) {
    if (is_blank[cell]) equation.terms.push_back({cell, of_cell});
    equation.constant -= Wide{cells[cell]} * of_cell;
  }
  std::ranges::sort(equation.terms);
  if (!sum) equation.terms.push_back({sum_variable(), -of_sum});
  return equation;
}

std::optional<u64> Board::consecutive_side(u64 cell) const {
  if (rules.consecutive == Consecutive::nowhere) return std::nullopt;
  if (rules.consecutive == Consecutive::whole) return order;
  const u64 i = cell / order, j = cell % order;
  return order - 2 * std::min({i, j, order - 1 - i, order - 1 - j, (order - 3) / 2});
}

std::string Board::name_of_cell(u64 cell) const {
  if (2 * cell + 1 == cells.size()) return "the centre";
  return fmt::format("row {}, column {}", cell / order + 1, cell % order + 1);
}

std::vector<Board> boards_of(Question question) {
  const Properties required = with_prerequisites(question.required | Properties{Property::magic});
  if (required.has(Property::normal))
    question.values = question.values.within(1, question.cells.size());
  refuse_by_theorem(question, required);
  refuse_by_order(question.order, required);
  std::vector<SetFamily> choices;
  std::vector<Board> boards;
  boards.push_back({std::move(question), rules_for(required, choices)});
  deduce(boards[0]);
  constexpr u64 most_sifted_at_once = 1 << 16;
  if (const Values& values = boards[0].values;
      boards[0].rules.admits != nullptr && values.count() <= most_sifted_at_once)
    confine(boards[0], values.least(), values.greatest());
  if (choices.empty()) return boards;

  const Board common = std::move(boards[0]);
  boards.clear();
  for (const SetFamily family : choices) {
    Board board = common;
    board.rules.families.push_back(family);
    try {
      deduce(board);
      boards.push_back(std::move(board));
    } catch (const NoSolution&) {
      // Another choice may do.
    }
  }
  if (boards.empty())
    throw NoSolution("no rotation or reflection of such a square can be its complement");
  return boards;
}

void confine(Board& board, Wide low, Wide high) {
  Values values = admitted_values(board.rules, board.values.within(low, high));
  if (values == board.values) return;
  board.values = std::move(values);
  deduce(board);
}

std::string fraction_text(Wide numerator, i64 denominator) {
  const i64 factor = std::gcd(denominator, static_cast<i64>(numerator % denominator));
  return to_string(numerator / factor) +
         (factor == denominator ? "" : fmt::format("/{}", denominator / factor));
}

}  // namespace loshu::search

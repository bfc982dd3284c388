// The order in which a search assigns variables. It is greedy: each choice forces as many other
// variables as it can, or else brings a set nearest to being full, so that mistakes show early.
#include "parallel.hpp"
#include "search/model.hpp"

namespace loshu::search {
namespace {

class LevelChooser {
 public:
  explicit LevelChooser(const Model& model)
      : model_(model), is_known_(model.blanks.size() + 1), sets_of_(model.blanks.size() + 1) {
    for (const Equation& equation : model.equations) {
      system_.add(equation);
      for (const Term& term : equation.terms) sets_of_[term.variable].push_back(&equation);
    }
  }

  std::optional<Level> next() {
    const auto chosen = best_choice();
    if (!chosen) return std::nullopt;
    is_known_[*chosen] = true;
    if (system_.rows().contains(*chosen))
      system_.move_pivot(*chosen, unknown_terms(system_.rows().at(*chosen), *chosen)[0].variable);
    Level level{*chosen};
    for (const auto& [pivot, row] : system_.rows())
      if (!is_known_[pivot] && unknown_terms(row, pivot).empty())
        level.forced.emplace_back(pivot, shortest_equation(pivot, row));
    for (const auto& [variable, equation] : level.forced) is_known_[variable] = true;
    return level;
  }

 private:
  // The terms whose variables are still unknown, leaving out `except`.
  std::vector<Term> unknown_terms(const Equation& equation, u64 except) const {
    std::vector<Term> unknown;
    for (const Term& term : equation.terms)
      if (term.variable != except && !is_known_[term.variable]) unknown.push_back(term);
    return unknown;
  }

  // A variable in terms of the unknown free variables, up to a factor. If two variables have the
  // same direction, choosing one forces the other.
  std::vector<Term> direction_of(u64 variable) const {
    const auto row = system_.rows().find(variable);
    if (row == system_.rows().end()) return {{variable, 1}};
    std::vector<Term> terms = unknown_terms(row->second, variable);
    if (terms.empty()) return terms;
    const i64 factor = common_factor(terms) * (terms[0].coefficient < 0 ? -1 : 1);
    for (Term& term : terms) term.coefficient /= factor;
    return terms;
  }

  // A score for how nearly full the variable's sets are. Each blank fewer quadruples it.
  u64 fullness_of(u64 variable) const {
    u64 fullness = 0;
    for (const Equation* set : sets_of_[variable]) {
      const auto unknown = std::ranges::count_if(
          set->terms, [&](const Term& term) { return !is_known_[term.variable]; });
      fullness += u64{1} << (48 - 2 * std::min<i64>(unknown, 24));
    }
    return fullness;
  }

  std::optional<u64> best_choice() const {
    check_interrupt();
    std::map<std::vector<Term>, std::vector<u64>> groups;
    for (u64 variable = 0; variable < model_.blanks.size(); ++variable)
      if (!is_known_[variable]) groups[direction_of(variable)].push_back(variable);
    groups.erase(std::vector<Term>{});
    std::optional<u64> best;
    std::pair<u64, u64> best_score;
    for (const auto& [direction, variables] : groups) {
      for (const u64 variable : variables) {
        const std::pair score{variables.size(), fullness_of(variable)};
        if (score > best_score) {
          best = variable;
          best_score = score;
        }
      }
    }
    return best;
  }

  const Equation& shortest_equation(u64 variable, const Equation& row) const {
    const Equation* shortest = &row;
    for (const Equation* set : sets_of_[variable])
      if (set->terms.size() < shortest->terms.size() && unknown_terms(*set, variable).empty())
        shortest = set;
    return *shortest;
  }

  const Model& model_;
  LinearSystem system_;
  std::vector<bool> is_known_;
  std::vector<std::vector<const Equation*>> sets_of_;  // by variable
};

}  // namespace

std::vector<Level> choose_levels(const Model& model) {
  LevelChooser chooser(model);
  std::vector<Level> levels;
  while (auto level = chooser.next()) levels.push_back(std::move(*level));
  return levels;
}

}  // namespace loshu::search

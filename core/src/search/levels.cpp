// The order in which to choose cells. It is greedy: each choice forces as many others as it can, or
// else brings a set nearest to being full, so that a wrong choice shows early.
#include "parallel.hpp"
#include "search/model.hpp"

namespace loshu::search {
namespace {

class LevelChooser {
 public:
  explicit LevelChooser(const Model& model)
      : model_(model), is_known_(model.blanks.size() + 1), sets_of_(model.blanks.size() + 1) {
    for (const Equation& equation : model.balanced) {
      system_.add(equation);
      for (const Term& term : equation.terms) sets_of_[term.variable].push_back(&equation);
    }
  }

  std::optional<Level> next() {
    const auto chosen = best_choice();
    if (!chosen) return std::nullopt;
    is_known_[*chosen] = true;
    if (system_.rows().contains(*chosen))
      system_.move_pivot(*chosen, open_terms(system_.rows().at(*chosen), *chosen)[0].variable);
    Level level{*chosen};
    for (const auto& [pivot, row] : system_.rows())
      if (!is_known_[pivot] && open_terms(row, pivot).empty())
        level.forced.emplace_back(pivot, shortest_equation(pivot, row));
    for (const auto& [variable, equation] : level.forced) is_known_[variable] = true;
    return level;
  }

 private:
  // Those of the other variables that are still unknown.
  std::vector<Term> open_terms(const Equation& equation, u64 own) const {
    std::vector<Term> open;
    for (const Term& term : equation.terms)
      if (term.variable != own && !is_known_[term.variable]) open.push_back(term);
    return open;
  }

  // Variables with the same direction are forced together.
  std::vector<Term> direction_of(u64 variable) const {
    const auto row = system_.rows().find(variable);
    if (row == system_.rows().end()) return {{variable, 1}};
    std::vector<Term> terms = open_terms(row->second, variable);
    if (terms.empty()) return terms;
    const i64 factor = common_factor(terms) * (terms[0].coefficient < 0 ? -1 : 1);
    for (Term& term : terms) term.coefficient /= factor;
    return terms;
  }

  // A set counts for far more with each blank fewer.
  u64 nearness_of(u64 variable) const {
    u64 nearness = 0;
    for (const Equation* set : sets_of_[variable]) {
      const auto open = std::ranges::count_if(
          set->terms, [&](const Term& term) { return !is_known_[term.variable]; });
      nearness += u64{1} << (48 - 2 * std::min<i64>(open, 24));
    }
    return nearness;
  }

  std::optional<u64> best_choice() const {
    check_interrupt();
    std::map<std::vector<Term>, std::vector<u64>> groups;
    for (u64 variable = 0; variable < model_.blanks.size(); ++variable)
      if (!is_known_[variable]) groups[direction_of(variable)].push_back(variable);
    groups.erase(std::vector<Term>{});
    std::optional<u64> best;
    std::pair<u64, u64> best_merit;
    for (const auto& [direction, variables] : groups) {
      for (const u64 variable : variables) {
        const std::pair merit{variables.size(), nearness_of(variable)};
        if (merit > best_merit) best = variable, best_merit = merit;
      }
    }
    return best;
  }

  const Equation& shortest_equation(u64 variable, const Equation& row) const {
    const Equation* shortest = &row;
    for (const Equation* set : sets_of_[variable])
      if (set->terms.size() < shortest->terms.size() && open_terms(*set, variable).empty())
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

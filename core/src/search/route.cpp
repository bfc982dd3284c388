#include "search/walk.hpp"

namespace loshu::search {
namespace {

WideMask allowed_ranks(const Route& route, u64 variable) {
  WideMask allowed = route.unused;
  for (const Bound& bound : route.model.bounds) {
    const Wide coefficient = bound.coefficient_of(variable);
    for (int rank = 0; rank < route.rank_count && coefficient != 0; ++rank)
      if (const Wide off = coefficient * rank - bound.constant; std::max(off, -off) > bound.slack)
        allowed &= ~(WideMask{1} << rank);
  }
  return allowed;
}

Route::Cell forced_cell(const Route& route, u64 variable, const Equation& equation, u64 chosen) {
  Route::Cell cell{variable, allowed_ranks(route, variable)};
  const i64 sign = equation.coefficient_of(variable) < 0 ? -1 : 1;
  cell.constant = sign * static_cast<i64>(equation.constant);
  for (const auto& [other, coefficient] : equation.terms) {
    if (other == variable) {
      cell.divisor = sign * coefficient;
    } else if (other == chosen) {
      cell.own = -sign * coefficient;
    } else {
      cell.earlier.push_back({other, -sign * coefficient});
    }
  }
  return cell;
}

// Of the sets that have gained a cell since `before`.
std::vector<Route::Reach> reaches_of(const Model& model, WideMask before, WideMask known) {
  constexpr int most_blanks = 4;  // with more, the sum is hardly ever out of reach
  std::vector<Route::Reach> reaches;
  for (const Equation& set : model.balanced) {
    Route::Reach reach{{}, 0, static_cast<i64>(set.constant)};
    bool has_gained = false;
    for (const Term& term : set.terms) {
      (known >> term.variable & 1) != 0 ? reach.known.push_back(term.variable)
                                        : void(++reach.blanks);
      has_gained |= ((known ^ before) >> term.variable & 1) != 0;
    }
    if (has_gained && reach.blanks > 1 && reach.blanks <= most_blanks) reaches.push_back(reach);
  }
  return reaches;
}

// Values differ, so just one of the symmetries puts the least value of a cell's orbit in that cell.
// Those that leave the cell in place remain for the next one.
void break_symmetries(std::vector<Route::Stage>& stages, std::vector<Symmetry> symmetries) {
  std::array<std::optional<u64>, most_walked_ranks> exceeds{};
  const auto fix = [&](Route::Cell& cell) {
    const u64 own = cell.variable;
    cell.exceeds = exceeds.at(own);
    for (const Symmetry& symmetry : symmetries) exceeds.at(symmetry[own]) = own;
    std::erase_if(symmetries, [&](const Symmetry& symmetry) { return symmetry[own] != own; });
  };
  for (Route::Stage& stage : stages) {
    fix(stage.chosen);
    std::ranges::for_each(stage.forced, fix);
  }
}

class WalkCursor final : public Cursor {
 public:
  explicit WalkCursor(const Model& model) : route_(model, {}), walk_(route_) {}

  void restart(u64 seed) override {
    walk_.shuffle(seed);
    walk_.start({});
  }

  Result next(i64& steps, std::span<int> ranks) override {
    const Result result = walk_.next(steps);
    std::ranges::copy(walk_.ranks(), ranks.begin());
    return result;
  }

 private:
  Route route_;
  Walk<WideMask> walk_;
};

}  // namespace

bool Route::suits(const Model& model) {
  return !model.has_unknown_sum && !model.levels.empty() &&
         model.unused.back().second < most_walked_ranks;
}

Route::Route(const Model& of, std::vector<Symmetry> symmetries)
    : model(of), rank_count(model.unused.back().second + 1) {
  for (const auto& [first, last] : model.unused)
    for (int rank = first; rank <= last; ++rank) unused |= WideMask{1} << rank;
  WideMask known = 0;
  for (const Level& level : model.levels) {
    const WideMask before = known;
    Stage& stage = stages.emplace_back(Stage{{level.chosen, allowed_ranks(*this, level.chosen)}});
    known |= WideMask{1} << level.chosen;
    for (const auto& [variable, equation] : level.forced) {
      stage.forced.push_back(forced_cell(*this, variable, equation, level.chosen));
      known |= WideMask{1} << variable;
    }
    stage.reaches = reaches_of(model, before, known);
  }
  break_symmetries(stages, std::move(symmetries));
}

bool Route::has_equal_powers(std::span<const int> ranks) const {
  for (bool cubes = false; const std::vector<Equation>& lines : model.powers) {
    const auto total = [&](const Equation& line) {
      Wide sum = line.constant;
      for (const Term& term : line.terms) {
        const i64 rank = ranks[term.variable];
        sum += rank * rank * (cubes ? rank : 1);
      }
      return sum;
    };
    if (std::ranges::adjacent_find(lines, std::not_equal_to(), total) != lines.end()) return false;
    cubes = true;
  }
  return true;
}

std::unique_ptr<Cursor> open_walk(const Model& model) {
  return std::make_unique<WalkCursor>(model);
}

}  // namespace loshu::search

// Search. Nearly every property says that certain sets of cells are balanced: their mean is that of
// the whole square. So a property is a list of linear equations, which all the searches share.
// docs/search.md is the user's view.
//
//   Board           board.cpp, deduce.cpp, filled_cells.cpp, eliminate.cpp, linear_system.cpp
//                   Takes the equations from the property table, and fills in what they force. That
//                   settles most school puzzles, and gives the reasons for a refusal.
//   Model           model.cpp, variable_order.cpp
//                   Turns the values into small numbers, and picks the order of the cells.
//   Backtracking    backtracker.hpp, backtrack_plan.cpp, symmetry.cpp
//                   Tries every way, with one bit for each value.
//   Gecode          gecode.cpp, core/gecode/
//                   Also tries every way. It is slower for each step, but prunes more, and takes
//                   repeats and values of any spread.
//   Repair          repair.cpp, repair_start.cpp
//                   Swaps cells to correct one line at a time. It is quick at large orders.
//   Annealer        landscape.cpp, annealer.cpp, weighted_runs.cpp, anneal_*.cpp
//                   Swaps values until every set is balanced. It replaces repair where there are
//                   further properties, and also gives optima, estimates and samples.
//   One solution    solve.cpp, portfolio.cpp, puzzle.cpp
//                   Runs the searches in turn, each with a budget.
//   Every solution  enumeration.cpp, parallel_backtracker.cpp, series.cpp, task_order.cpp
//                   Divides the work among threads and shards.
//
// Neither repair nor the annealer can prove that there is no solution. Except for estimates and
// optima, a budget is in steps and never in time, so an answer depends on neither the threads nor
// the machine's load. A search checks its memory before it starts, and looks for an interrupt every
// few milliseconds. It loads no plugin, so it runs in the caller's process; only a search for an
// optimum runs in a worker, beside its measure.
//
// This file finds one solution, by running a portfolio for each board in rounds that double in
// length.
//
// A search that starts badly can stay lost for long, and a restart is the cure. But only a search
// that is not restarted can prove that there is no solution. So each round tries a short, a medium
// and a long restart interval.
#include "search/portfolio.hpp"

#include <list>

namespace loshu::search {
namespace {

constexpr i64 min_restart_interval = 1 << 14;
// After the first solution, this many steps are spent looking for a second, unless the board has
// too many blanks.
constexpr i64 steps_for_second_solution = 1 << 24;
constexpr u64 max_blanks_for_second_solution = 10'000;

// Whether some rotation or reflection leaves every clue in place. If so, no solution of distinct
// values is unique.
bool has_symmetric_clues(const Question& question) {
  const u64 n = question.order;
  for (unsigned number = 1; number < aspect_count && n > 1; ++number) {
    bool fixes_clues = true;
    for (u64 cell = 0; cell < n * n && fixes_clues; ++cell) {
      const Place at{cell / n, cell % n};
      fixes_clues = question.is_blank[cell] || Aspect::numbered(number).source(at, n) == at;
    }
    if (fixes_clues) return true;
  }
  return false;
}

class Solver {
 public:
  Solver(const Question& question, u64 max_repeats, const SearchOptions& options)
      : random_(options.seed),
        steps_left_(static_cast<i64>(options.max_steps.value_or(u64{1} << 62))),
        is_symmetric_(has_symmetric_clues(question)) {
    for (Board& board : boards_of(question, max_repeats)) {
      is_symmetric_ &= board.has_distinct_cells();
      looks_for_second_ &= board.blanks() <= max_blanks_for_second_solution;
      portfolios_.emplace_back(
          std::move(board), options.memory, random_,
          [this](std::vector<i64> cells) { return record_solution(std::move(cells)); });
    }
  }

  Solution run() && {
    try {
      for (int round = 0; should_continue(); round = std::min(round + 1, 40)) run_round(round);
    } catch (const Error&) {
      // An error while looking for a second solution does not spoil the first.
      if (solution_.cells.empty()) throw;
    }
    if (solution_.cells.empty() && !portfolios_.empty())
      throw Stopped("none was found in the steps allowed");
    if (solution_.cells.empty()) throw NoSolution("every way to fill it was tried or ruled out");
    if (portfolios_.empty() && solution_.others != Solution::Others::some)
      solution_.others = Solution::Others::none;
    return std::move(solution_);
  }

 private:
  bool should_continue() const { return !portfolios_.empty() && steps_left_ > 0; }

  // Returns whether to keep searching.
  bool record_solution(std::vector<i64> cells) {
    const bool is_first = solution_.cells.empty();
    if (is_symmetric_ || (!is_first && cells != solution_.cells))
      solution_.others = Solution::Others::some;
    if (is_first) {
      solution_.cells = std::move(cells);
      steps_left_ = std::min(steps_left_, steps_for_second_solution);
    }
    if (solution_.others == Solution::Others::some || !looks_for_second_) steps_left_ = 0;
    return steps_left_ > 0;
  }

  void run_round(int round) {
    const i64 steps = min_restart_interval << round;
    for (const i64 restart_interval :
         {min_restart_interval, min_restart_interval << round / 2, steps}) {
      for (auto portfolio = portfolios_.begin();
           portfolio != portfolios_.end() && should_continue();) {
        const i64 taken = portfolio->advance(steps, restart_interval);
        steps_left_ -= taken;
        portfolio = portfolio->is_exhausted() ? portfolios_.erase(portfolio) : std::next(portfolio);
      }
    }
    for (Portfolio& portfolio : portfolios_) portfolio.widen_range();
  }

  Random random_;
  i64 steps_left_;
  bool is_symmetric_, looks_for_second_ = true;
  std::list<Portfolio> portfolios_;
  Solution solution_;
};

u64 repeats_of(std::vector<i64> cells) {
  std::ranges::sort(cells);
  return repeats_in(cells);
}

// Searches with one limit on the repeats after another.
class FewestRepeats {
 public:
  FewestRepeats(const Question& question, const SearchOptions& options)
      : question_(question), options_(options) {}

  // Most questions need no repeat but those of their clues. Failing that, any solution will do.
  Solution run() && {
    std::optional<Solution> best = try_with(repeated_clues_, short_steps);
    if (!best) best = try_with(any_repeats, 4 * short_steps);
    if (!best && fewest_possible_ == repeated_clues_)
      best = try_with(repeated_clues_, u64{1} << 62);
    if (!best) best = Solver(question_, any_repeats, options_).run();
    Solution solution = std::move(*best);
    solution.repeats = repeats_of(solution.cells);
    if (solution.repeats > repeated_clues_) lower_repeats(solution);
    solution.has_fewest_repeats = solution.repeats == fewest_possible_;
    return solution;
  }

 private:
  static constexpr u64 short_steps = 1 << 22;

  // Returns nothing if the search proves that there is no solution, or is undecided. Running out of
  // time counts as undecided.
  std::optional<Solution> try_with(u64 max_repeats, u64 steps) {
    SearchOptions brief = options_;
    brief.max_steps = std::min(steps, options_.max_steps.value_or(steps));
    try {
      check_interrupt();
      return Solver(question_, max_repeats, brief).run();
    } catch (const NoSolution&) {
      fewest_possible_ = max_repeats + 1;
    } catch (const Error&) {
      // Another limit may be easier to settle.
    }
    return std::nullopt;
  }

  // Raises the limit from the proved minimum until a solution is found. Its distance from that
  // minimum doubles each time, so that few searches end undecided.
  void lower_repeats(Solution& solution) {
    const u64 most = solution.repeats;
    solution.others = Solution::Others::unknown;  // another may have more repeats
    for (u64 limit = fewest_possible_;;
         limit = std::min(most, 2 * (limit + 1) - fewest_possible_)) {
      auto fewer = try_with(limit, (limit == repeated_clues_ ? 8 : 2) * short_steps);
      if (fewer) {
        solution = std::move(*fewer);
        solution.repeats = repeats_of(solution.cells);
      }
      if (fewer || limit == most) return;
    }
  }

  const Question& question_;
  const SearchOptions& options_;
  const u64 repeated_clues_ = question_.repeated_clues();
  u64 fewest_possible_ = repeated_clues_;  // as far as is proved
};

}  // namespace
}  // namespace loshu::search

loshu::Solution loshu::solve(const Question& question, const SearchOptions& options) {
  Solution solution = [&] {
    const Interruptible interruptible(options.check_interrupt);
    return question.allows_repeats ? search::FewestRepeats(question, options).run()
                                   : search::Solver(question, 0, options).run();
  }();
  solution.verdict = verify_solution(question, solution.cells,
                                     {.threads = options.threads, .memory = options.memory});
  return solution;
}

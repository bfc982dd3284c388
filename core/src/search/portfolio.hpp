// Solving one board with a portfolio of searches. Repair, the annealer, backtracking and Gecode are
// each best at different boards, so all that apply run in turn, each for a limited number of steps.
//
// Some boards suit none of them, and may not be solved in time:
// - From about order 12, one with roughly 60% to 90% of its cells given has too few blanks for
//   repair, and too many for deduction or a complete search.
// - With a property, each further clue makes the annealer's work harder. A pandiagonal square with
//   three clues takes seconds up to order 12, but one with ten may not be found.
// - Bimagic squares are found at order 8, and squares of squares at order 4, but seldom above.
#pragma once

#include "search/landscape.hpp"
#include "search/model.hpp"
#include "search/repair.hpp"

namespace loshu::search {

// A board may allow very many values. So the searches use only the active range: an interval round
// the mean, which is doubled as needed. Such values make the neatest squares, and are the quickest
// to search.
class Portfolio {
 public:
  // Receives a solution's cells, and returns whether to keep searching. A solution may recur.
  using OnSolution = std::function<bool(std::vector<i64>)>;

  Portfolio(Board board, u64 memory, Random& random, OnSolution on_solution);

  // Runs each search for about `steps`, restarting it every `restart_interval` steps. Returns the
  // steps taken in all. Throws Stopped if the board is beyond every search.
  i64 advance(i64 steps, i64 restart_interval);
  // Whether every solution has been passed to on_solution.
  bool is_exhausted() const { return is_exhausted_; }
  // Doubles the active range. Returns false if it has every value, or would exceed a limit.
  bool widen_range();

 private:
  bool range_has_all_values() const;
  // The board, with only the values of the active range.
  const Board& active_board() const { return restricted_ ? *restricted_ : board_; }
  void prepare_range();
  // Both return whether they have found every solution in the active range.
  bool search_range(i64 steps, i64 restart_interval);
  bool run_complete_search(CompleteSearch& search, i64 steps);
  void run_repair(i64 steps, bool is_only_search);
  void run_annealer(i64 steps, i64 restart_interval);

  Board board_;  // a large board is restricted to the active range in place, to save a copy
  Values all_values_;
  u64 memory_;
  Random& random_;
  OnSolution on_solution_;
  Wide midpoint_ = 0, half_width_ = 0;  // of the active range
  bool is_exhausted_ = false;
  bool wants_more_ = true;  // what on_solution_ last returned
  i64 steps_taken_ = 0;     // in this call of advance
  i64 repair_overrun_ = 0;  // the steps that repair has taken beyond its budget
  // Of the widest range so far that leaves few values spare. More would only slow the annealer.
  std::optional<Landscape> landscape_;

  // These are built again whenever the active range changes.
  bool is_range_prepared_ = false;
  std::optional<Board> restricted_;  // unset if board_ itself has just the active range
  std::optional<Model> model_;
  std::unique_ptr<CompleteSearch> backtracker_, gecode_;
};

}  // namespace loshu::search

// Looking for a solution of one board, with every search that suits it, in turns.
#pragma once

#include "search/board.hpp"
#include "search/model.hpp"
#include "search/repair.hpp"

namespace loshu::search {

// Among very many values, it looks first at those nearest to the mean. They make the most pleasing
// squares, and are the quickest to search.
class Hunt {
 public:
  // It returns whether to go on. It may be given one solution many times.
  using OnSolution = std::function<bool(std::vector<i64>)>;

  Hunt(Board board, u64 memory, Random& random, OnSolution on_solution);

  // Each search gets about so many steps, and starts afresh after each `run` of them. Returns the
  // steps taken. Throws Stopped if no search can go on.
  i64 advance(i64 steps, i64 run);
  // Whether every solution has been seen.
  bool is_exhausted() const { return is_exhausted_; }
  // Takes in more values, if there are any within the solver's range.
  bool widen();

 private:
  bool has_all_values() const;
  const Board& window() const { return narrowed_ ? *narrowed_ : board_; }
  void open_window();
  bool exhaust_window(i64 steps, i64 run);
  bool run_cursor(Cursor& cursor, i64 steps);
  void run_repair(i64 steps, bool is_alone);

  Board board_;  // a large one has only the values within the radius
  Values values_;
  u64 memory_;
  Random& random_;
  OnSolution on_solution_;
  Wide centre_ = 0, radius_ = 0;
  bool is_exhausted_ = false, is_wanted_ = true;
  i64 steps_taken_ = 0;

  // For the values within the radius.
  bool is_open_ = false;
  std::optional<Board> narrowed_;  // unless that is the board itself
  std::optional<Model> model_;
  std::unique_ptr<Cursor> walk_, gecode_;
  i64 repair_steps_ = 0;  // beyond those that it was given
};

}  // namespace loshu::search

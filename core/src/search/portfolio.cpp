// A portfolio searches its active range of values, and widens the range whenever it is exhausted.
#include "search/portfolio.hpp"

#include "search/annealer.hpp"
#include "search/backtracker.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu::search {
namespace {

constexpr i64 steps_between_checks = 1 << 18;
// Backtracking solves most small boards in less time than Gecode takes to load.
constexpr i64 steps_before_gecode = 1 << 20;
// With fewer steps than this, cooling is too quick to succeed.
constexpr i64 steps_before_annealer = 1 << 16;

}  // namespace

Portfolio::Portfolio(Board board, u64 memory, Random& random, OnSolution on_solution)
    : board_(std::move(board)),
      all_values_(board_.values),
      memory_(memory),
      random_(random),
      on_solution_(std::move(on_solution)) {
  std::optional<Wide> low, high;
  const auto include = [&](Wide value) {
    low = std::min(value, low.value_or(value));
    high = std::max(value, high.value_or(value));
  };
  for (u64 cell = 0; cell < board_.cells.size(); ++cell)
    if (!board_.is_blank[cell]) include(board_.cells[cell]);
  if (board_.sum) include(*board_.sum / board_.order);
  if (!low) include(std::clamp<Wide>(0, all_values_.least(), all_values_.greatest()));
  midpoint_ = board_.sum ? *board_.sum / board_.order : (*low + *high) / 2;
  half_width_ =
      std::max({*high - midpoint_, midpoint_ - *low, all_values_.step() * board_.cells.size()});
}

bool Portfolio::widen_range() {
  const Values wider = all_values_.within(midpoint_ - 2 * half_width_, midpoint_ + 2 * half_width_);
  const Wide ranks = wider.count() == 0 ? 0 : greatest_rank(wider);
  if (range_has_all_values() || ranks >= max_ranks(board_.order) ||
      (board_.filters_values() && wider.count() > max_filtered_values))
    return false;
  half_width_ *= 2;
  is_range_prepared_ = false;
  return true;
}

bool Portfolio::range_has_all_values() const {
  return midpoint_ - half_width_ <= all_values_.least() &&
         midpoint_ + half_width_ >= all_values_.greatest();
}

// Restricts the board to the active range. Throws NoSolution if that leaves no solution.
void Portfolio::prepare_range() {
  backtracker_.reset();
  gecode_.reset();
  model_.reset();
  restricted_.reset();
  if (board_.blanks() > max_blanks_in_equations && !board_.filters_values()) {
    // With so many blanks, deducing again would find too little to be worth a copy of the board.
    board_.values = all_values_.within(midpoint_ - half_width_, midpoint_ + half_width_);
    if (!board_.has_enough_values()) throw NoSolution("too few values");
  } else if (!range_has_all_values() || board_.filters_values()) {
    restrict_values(restricted_.emplace(board_), midpoint_ - half_width_, midpoint_ + half_width_);
  }
  is_range_prepared_ = true;
}

bool Portfolio::run_complete_search(CompleteSearch& search, i64 steps) {
  const Model& model = model_.value();
  std::vector<int> ranks(model.blanks.size());
  search.restart(random_.next());
  while (steps > 0 && wants_more_) {
    check_interrupt();
    const i64 slice = std::min(steps, steps_between_checks);
    i64 left = slice;
    const auto result = search.next(left, ranks);
    steps -= slice - left;
    steps_taken_ += slice - left;
    if (result == CompleteSearch::Result::exhausted) return true;
    if (result == CompleteSearch::Result::found)
      wants_more_ = on_solution_(model.square_of(active_board(), ranks));
  }
  return false;
}

// One attempt can far exceed the budget. The overrun is then taken from later budgets, so that the
// other searches get their time.
void Portfolio::run_repair(i64 steps, bool is_only_search) {
  if (is_only_search) repair_overrun_ = 0;
  repair_overrun_ -= steps;
  while (repair_overrun_ < 0 && wants_more_) {
    const i64 before = repair_overrun_;
    auto cells = solve_by_repair(active_board(), random_, repair_overrun_);
    steps_taken_ += repair_overrun_ - before;
    if (cells) wants_more_ = on_solution_(std::move(*cells));
  }
}

void Portfolio::run_annealer(i64 steps, i64 restart_interval) {
  const Board& board = active_board();
  if (!landscape_ || board.values.count() <= 4 * board.cells.size())
    if (auto landscape = Landscape::of(board, memory_)) landscape_ = std::move(landscape);
  if (!landscape_) return;
  steps_taken_ += steps;
  if (auto cells = solve_by_annealing(*landscape_, random_, restart_interval / 2, steps))
    wants_more_ = on_solution_(std::move(*cells));
}

bool Portfolio::search_range(i64 steps, i64 restart_interval) try {
  if (!is_range_prepared_) prepare_range();
  const Board& board = active_board();
  const u64 blanks = board.blanks();
  if (blanks == 0) {
    wants_more_ = on_solution_(board.cells);
    return true;
  }
  const bool has_equations = blanks <= max_blanks_in_equations;
  const bool uses_repair = can_repair(board, memory_);
  if (!has_equations && !uses_repair)
    throw Stopped(fmt::format(
        "{} blanks are too many. Past {}, the search handles no property of sums but magic, and "
        "only values that lie close together and need no further repeats",
        blanks, max_blanks_in_equations));
  // Repair seldom succeeds at small orders.
  if (uses_repair)
    run_repair(board.order > largest_listed_order ? 4 * steps : steps / 4, !has_equations);
  if (!uses_repair && steps >= steps_before_annealer) run_annealer(steps, restart_interval);
  if (!has_equations || !wants_more_ || (uses_repair && steps < static_cast<i64>(blanks * blanks)))
    return false;

  if (!model_) model_.emplace(board);
  if (!backtracker_ && BacktrackPlan::supports(*model_))
    backtracker_ = make_backtracking_search(*model_);
  if (!gecode_ && (!backtracker_ || steps >= steps_before_gecode))
    gecode_ = make_gecode_search(*model_, memory_);
  for (CompleteSearch* search : {backtracker_.get(), gecode_.get()})
    for (i64 left = steps; search != nullptr && left > 0 && wants_more_; left -= restart_interval)
      if (run_complete_search(*search, restart_interval)) return true;
  return false;
} catch (const NoSolution&) {
  return true;
}

i64 Portfolio::advance(i64 steps, i64 restart_interval) {
  while (wants_more_ && !is_exhausted_ && steps_taken_ < steps &&
         search_range(steps, restart_interval)) {
    is_exhausted_ = range_has_all_values() || board_.blanks() == 0;
    if (wants_more_ && !is_exhausted_ && !widen_range())
      throw Stopped(
          fmt::format("there is none with values from {}, and others are beyond the solver's range",
                      all_values_.within(midpoint_ - half_width_, midpoint_ + half_width_)
                          .describe(board_.scale)));
  }
  return std::exchange(steps_taken_, 0);
}

}  // namespace loshu::search

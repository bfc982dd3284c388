#include "search/hunt.hpp"

#include "search/walk.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu::search {
namespace {

constexpr i64 steps_between_checks = 1 << 18;
// A walk settles most small boards in less time than Gecode takes to load.
constexpr i64 steps_before_gecode = 1 << 20;

}  // namespace

Hunt::Hunt(Board board, u64 memory, Random& random, OnSolution on_solution)
    : board_(std::move(board)),
      values_(board_.values),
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
  if (!low) include(std::clamp<Wide>(0, values_.least(), values_.greatest()));
  centre_ = board_.sum ? *board_.sum / board_.order : (*low + *high) / 2;
  radius_ = std::max({*high - centre_, centre_ - *low, values_.step() * board_.cells.size()});
}

bool Hunt::widen() {
  const Values wider = values_.within(centre_ - 2 * radius_, centre_ + 2 * radius_);
  const Wide ranks = wider.count() == 0 ? 0 : (wider.greatest() - wider.least()) / wider.step();
  if (has_all_values() || ranks >= most_ranks(board_.order) ||
      (board_.rules.admits != nullptr && wider.count() > most_sifted_values))
    return false;
  radius_ *= 2;
  is_open_ = false;
  return true;
}

bool Hunt::has_all_values() const {
  return centre_ - radius_ <= values_.least() && centre_ + radius_ >= values_.greatest();
}

// Throws NoSolution if there is none on these values.
void Hunt::open_window() {
  walk_.reset(), gecode_.reset(), model_.reset(), narrowed_.reset();
  if (board_.blanks() > most_blanks_in_equations && board_.rules.admits == nullptr) {
    // So little would follow from them that a copy is not worth its memory.
    board_.values = values_.within(centre_ - radius_, centre_ + radius_);
    if (board_.values.count() < board_.cells.size()) throw NoSolution("too few values");
  } else if (!has_all_values() || board_.rules.admits != nullptr) {
    confine(narrowed_.emplace(board_), centre_ - radius_, centre_ + radius_);
  }
  is_open_ = true;
}

// Returns whether it has seen every solution.
bool Hunt::run_cursor(Cursor& cursor, i64 steps) {
  const Model& model = model_.value();
  std::vector<int> ranks(model.blanks.size());
  cursor.restart(random_.any());
  while (steps > 0 && is_wanted_) {
    check_interrupt();
    const i64 slice = std::min(steps, steps_between_checks);
    i64 left = slice;
    const auto result = cursor.next(left, ranks);
    steps -= slice - left;
    steps_taken_ += slice - left;
    if (result == Cursor::Result::exhausted) return true;
    if (result == Cursor::Result::found)
      is_wanted_ = on_solution_(model.square_of(window(), ranks));
  }
  return false;
}

// One try can take far more than its steps. It then sits out some turns.
void Hunt::run_repair(i64 steps, bool is_alone) {
  for (repair_steps_ = (is_alone ? 0 : repair_steps_) - steps; repair_steps_ < 0 && is_wanted_;) {
    const i64 before = repair_steps_;
    auto cells = solve_by_repair(window(), random_, repair_steps_);
    steps_taken_ += repair_steps_ - before;
    if (cells) is_wanted_ = on_solution_(std::move(*cells));
  }
}

bool Hunt::exhaust_window(i64 steps, i64 run) try {
  if (!is_open_) open_window();
  const Board& board = window();
  const u64 blanks = board.blanks();
  if (blanks == 0) return is_wanted_ = on_solution_(board.cells), true;
  const bool has_equations = blanks <= most_blanks_in_equations;
  const bool is_repaired = suits_repair(board, memory_);
  if (!has_equations && !is_repaired)
    throw Stopped(fmt::format(
        "{} blanks are too many. Past {}, the search handles no property of sums but magic, and "
        "only values that lie close together",
        blanks, most_blanks_in_equations));
  // Repair seldom succeeds at small orders.
  if (is_repaired)
    run_repair(board.order > largest_listed_order ? 4 * steps : steps / 4, !has_equations);
  if (!has_equations || !is_wanted_ || (is_repaired && steps < static_cast<i64>(blanks * blanks)))
    return false;

  if (!model_) model_.emplace(board);
  if (!walk_ && Route::suits(*model_)) walk_ = open_walk(*model_);
  if (!gecode_ && (!walk_ || steps >= steps_before_gecode)) gecode_ = open_gecode(*model_, memory_);
  for (Cursor* cursor : {walk_.get(), gecode_.get()})
    for (i64 left = steps; cursor != nullptr && left > 0 && is_wanted_; left -= run)
      if (run_cursor(*cursor, run)) return true;
  return false;
} catch (const NoSolution&) {
  return true;
}

i64 Hunt::advance(i64 steps, i64 run) {
  while (is_wanted_ && !is_exhausted_ && steps_taken_ < steps && exhaust_window(steps, run)) {
    is_exhausted_ = has_all_values() || board_.blanks() == 0;
    if (is_wanted_ && !is_exhausted_ && !widen())
      throw Stopped(
          fmt::format("there is none with values from {}, and others are beyond the solver's range",
                      values_.within(centre_ - radius_, centre_ + radius_).describe()));
  }
  return std::exchange(steps_taken_, 0);
}

}  // namespace loshu::search

// Anneals toward a solution with a high value of some objective. A move costs its change in energy,
// less its gain in the objective, which is scaled by how much recent moves have changed it. Energy
// costs more as the walk cools.
//
// The objective pulls each set away from its sum, so the walk would settle beside the solutions and
// seldom on one. So each set also has a price, which rises while its sum is too high and falls
// while it is too low, until it cancels that pull. This is the method of the augmented Lagrangian.
#include <loshu/annealing.hpp>

#include "search/annealer.hpp"

#include <atomic>
#include <cmath>
#include <mutex>

namespace loshu::search {
namespace {

// The best value of any run so far.
class BestValue {
 public:
  explicit BestValue(const Objective& objective) : objective_(objective) {}

  void offer(std::optional<double> value, std::span<const i64> solution) {
    if (!value || *value <= best_) return;
    const std::lock_guard lock(mutex_);
    if (*value <= best_) return;
    best_ = *value;
    objective_.on_better(solution);
  }

 private:
  const Objective& objective_;
  std::atomic<double> best_ = -HUGE_VAL;
  std::mutex mutex_;
};

// One cooling, from a random arrangement.
class MaximizingRun {
 public:
  MaximizingRun(const Landscape& landscape, const Objective& objective, BestValue& best,
                Random& random)
      : landscape_(landscape),
        objective_(objective),
        best_(best),
        random_(random),
        annealer_(landscape, random),
        cells_(annealer_.cells()),
        value_(objective.value_of(cells_)),
        prices_(landscape.sets.size() + 1) {}

  // The objective's temperature is in ranks: moving a value that far changes the objective by about
  // as much. No one start or end suits every objective, so each run has its own. The constants were
  // tuned on the `water` measure.
  void run(u64 stages) {
    constexpr double per_rank = 0.08, errors_per_squared_span = 0.3, last_for_errors = 0.7;
    const double span = landscape_.span();
    const auto varied = [&](double middle) { return middle * std::exp2(random_.fraction() - 0.5); };
    const double first = varied(span * per_rank), last = varied(per_rank * landscape_.mean_gap);
    const double first_for_errors = span * span * errors_per_squared_span;
    for (u64 stage = 0; stage <= stages; ++stage) {
      const double done = static_cast<double>(stage) / static_cast<double>(stages);
      run_stage(first * std::pow(last / first, done),
                first_for_errors * std::pow(last_for_errors / first_for_errors, done));
    }
    if (!has_solved_) finish(stages * moves_per_stage());
  }

 private:
  using Index = Landscape::Index;

  u64 moves_per_stage() const { return 4 * landscape_.size(); }

  // Ignores the objective, so as to reach some solution near the arrangement that it led to.
  void finish(u64 moves) {
    constexpr u64 moves_per_walk = 16, steps_per_move = 8;
    for (u64 walks = moves / moves_per_walk; walks > 0 && annealer_.energy() > 0; --walks)
      annealer_.walk(random_, moves_per_walk);
    if (!remove_last_errors(annealer_, random_, static_cast<i64>(moves * steps_per_move))) return;
    cells_ = annealer_.cells();
    best_.offer(objective_.value_of(cells_), cells_);
  }

  double price_around(Index position) const {
    double total = 0;
    for (const Index set : landscape_.sets_of(annealer_.slot_at(position))) total += prices_[set];
    return total;
  }

  // Writes the value at one position of the pool into the cell where another's now is.
  void write(Index position, Index in_place_of) {
    if (const auto cell = landscape_.cell_of_slot[annealer_.slot_at(in_place_of)])
      cells_[*cell] = landscape_.value_at(position);
  }

  void run_stage(double temperature, double temperature_for_errors) {
    constexpr double price_step = 0.02, decay = 0.98;
    const double cost_of_energy = temperature / temperature_for_errors;
    annealer_.set_temperature(temperature_for_errors);
    const double slope = objective_moved_ > 0 ? objective_moved_ / ranks_moved_ : 1;
    for (u64 moves = moves_per_stage(); moves > 0; --moves) {
      if (moves % 16 == 0) check_interrupt();
      if (const auto swap = annealer_.propose(random_.next()))
        try_swap(*swap, cost_of_energy, -temperature * std::log(1 - random_.fraction()), slope);
    }
    for (std::size_t set = 0; set < landscape_.sets.size(); ++set)
      prices_[set] += price_step * cost_of_energy * annealer_.error_of(set);
    objective_moved_ *= decay;
    ranks_moved_ *= decay;
  }

  // Takes the move if its cost, less the objective's gain in ranks, is within the allowance.
  void try_swap(Annealer::Swap swap, double cost_of_energy, double allowance, double slope) {
    constexpr double max_gain_per_rank = 1.3;  // a move that needs more is not worth measuring
    const double gap = annealer_.gap(swap), change = annealer_.energy_change(swap);
    const double needed = cost_of_energy * change +
                          gap * (price_around(swap.low) - price_around(swap.high)) - allowance;
    if (needed > max_gain_per_rank * gap) return;
    const auto unshared =
        landscape_.unshared_sets(annealer_.slot_at(swap.low), annealer_.slot_at(swap.high));
    if (gap == 0 || unshared == 0) return annealer_.apply(swap, 0);  // the square stays as it is
    write(swap.high, swap.low);
    write(swap.low, swap.high);
    const std::optional<double> value = objective_.value_of(cells_);
    const double gain = value && value_ ? *value - *value_ : 0;
    objective_moved_ += std::abs(gain);
    if (gain != 0) ranks_moved_ += gap;
    if (gain < needed * slope || (value_ && !value)) {
      write(swap.low, swap.low);
      write(swap.high, swap.high);
      return;
    }
    annealer_.apply(swap, change);
    value_ = value;
    if (annealer_.energy() > 0) return;
    has_solved_ = true;
    best_.offer(value, cells_);
  }

  const Landscape& landscape_;
  const Objective& objective_;
  BestValue& best_;
  Random& random_;
  Annealer annealer_;
  std::vector<i64> cells_;  // of the annealer's arrangement
  std::optional<double> value_;
  std::vector<double> prices_;  // by set, as Annealer keeps the errors
  // Sums over the recent moves that changed the objective. Their ratio gives the objective's scale.
  double objective_moved_ = 0, ranks_moved_ = 0;
  bool has_solved_ = false;
};

std::vector<Landscape> landscapes_of(const Question& question, u64 memory) {
  std::vector<Landscape> landscapes;
  for (Board& board : boards_of(question)) try {
      restrict_values(board, board.values.least(), board.values.greatest());
      if (auto landscape = Landscape::of(board, memory); landscape && landscape->size() > 1)
        landscapes.push_back(std::move(*landscape));
    } catch (const NoSolution&) {
      // Another board may have a solution.
    }
  return landscapes;
}

}  // namespace
}  // namespace loshu::search

bool loshu::can_anneal(const Question& question, u64 memory) {
  return !search::landscapes_of(question, memory).empty();
}

// Many short runs find the best overall shape, and a long one makes the most of a shape. So it
// restarts again and again, with lengths that grow quadratically. That gives more of both, however
// long the search may last.
void loshu::maximize(const Question& question, const Objective& objective,
                     const SearchOptions& options) {
  constexpr u64 first_stages = 50;
  const Interruptible interruptible(options.check_interrupt);
  const auto landscapes = search::landscapes_of(question, options.memory);
  if (landscapes.empty()) return;
  search::BestValue best(objective);
  const unsigned threads = threads_or_all(options.threads);
  const u64 first_seed = search::Random(options.seed).next();
  all_tasks(~u64{0} / 2, threads, [&](u64 run, unsigned) {
    search::Random random(first_seed + run);
    const u64 round = 1 + run / threads;
    search::MaximizingRun(landscapes[random.below(landscapes.size())], objective, best, random)
        .run(first_stages * round * round);
    return true;
  });
}

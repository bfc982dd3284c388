#include "search/weighted_runs.hpp"

#include "search/annealer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <mutex>

namespace loshu::search {

// Reservoir sampling: keeps one of the solutions offered, with a chance in proportion to its
// weight.
class WeightedRuns::Reservoir {
 public:
  void offer(double log_weight, const Annealer& solution, Random& random) {
    const double log_greater = std::max(log_weight, run.log_weight);
    run.log_weight = log_greater + std::log1p(std::exp(-std::abs(log_weight - run.log_weight)));
    if (random.fraction() < std::exp(log_weight - run.log_weight)) run.cells = solution.cells();
  }

  WeightedRun run{-HUGE_VAL, {}};
};

WeightedRuns::WeightedRuns(const Question& question, const SearchOptions& options)
    : seeds_(options.seed), threads_(threads_or_all(options.threads)) {
  constexpr double coldest = 0.3;
  for (const Board& board : boards_of(question)) {
    if (board.constraints.power > 1)
      throw Error("the annealer serves only properties of sums, and not those of squares or cubes");
    auto landscape = Landscape::of(board, options.memory);
    if (!landscape || !board.has_distinct_cells() || board.values.count() != board.cells.size())
      throw Error(
          fmt::format("this needs a value for each cell, all different, and up to {} blanks",
                      max_blanks_in_equations));
    Ladder& ladder = ladders_.emplace_back(Ladder{std::move(*landscape), {{HUGE_VAL}}});
    for (const double temperature : ladder.landscape.temperatures(coldest))
      ladder.rungs.push_back({temperature});
  }
  // A short search first, which throws NoSolution if it can show that there is nothing to count.
  try {
    solve(question, {.threads = 1, .memory = options.memory, .max_steps = 1 << 18});
  } catch (const Stopped&) {
    check_interrupt();
  }
}

void WeightedRuns::run(const Landscape& landscape, std::vector<Rung>& rungs, u64 seed,
                       Reservoir& reservoir) const {
  Random random(seed);
  const u64 moves_per_observation = landscape.size();
  Annealer annealer(landscape, random);
  double log_z = landscape.log_arrangements();
  for (std::size_t k = 0; k < rungs.size(); ++k) {
    Rung& rung = rungs[k];
    const double cooling =
        1 / rungs[std::min(k + 1, rungs.size() - 1)].temperature - 1 / rung.temperature;
    rung.observations =
        length_ + static_cast<u64>(rung.share * static_cast<double>(length_ * rungs.size()));
    const double log_per_observation = log_z - std::log(static_cast<double>(rung.observations));
    annealer.set_temperature(rung.temperature);
    // The weights are relative to that of the least energy so far, so that none overflows.
    double least_energy = std::numeric_limits<double>::max(), total = 0;
    Annealer next = annealer;
    bool was_solution = k > 0 && annealer.energy() == 0;
    rung.arrivals = 0;
    for (u64 observation = 0; observation < rung.observations; ++observation) {
      if (observation % 1024 == 0) check_interrupt();
      annealer.walk(random, moves_per_observation);
      if (annealer.energy() < least_energy) {
        total *= std::exp((annealer.energy() - least_energy) * cooling);
        least_energy = annealer.energy();
      }
      const double weight = std::exp((least_energy - annealer.energy()) * cooling);
      total += weight;
      if (random.fraction() * total < weight) next = annealer;
      const bool is_solution = annealer.energy() == 0;
      if (is_solution && !was_solution) ++rung.arrivals;
      if (is_solution && rung.share > 0)
        reservoir.offer(log_per_observation + std::log(rung.share), annealer, random);
      was_solution = is_solution;
    }
    log_z = log_per_observation + std::log(total) - least_energy * cooling;
    annealer = std::move(next);
  }
}

std::vector<WeightedRun> WeightedRuns::next(u64 count) {
  std::vector<u64> seeds(count);
  std::ranges::generate(seeds, [&] { return seeds_.next(); });
  std::vector<WeightedRun> runs(count);
  std::mutex mutex;
  all_tasks(count, threads_, [&](u64 index, unsigned) {
    Reservoir reservoir;
    for (auto& [landscape, rungs] : ladders_) {
      std::unique_lock lock(mutex);
      std::vector<Rung> own = rungs;
      lock.unlock();
      run(landscape, own, seeds[index]++, reservoir);
      lock.lock();
      for (std::size_t k = 0; k < own.size(); ++k) {
        rungs[k].observations += own[k].observations;
        rungs[k].arrivals += own[k].arrivals;
      }
    }
    runs[index] = std::move(reservoir.run);
    runs[index].length = static_cast<double>(length_);
    return true;
  });
  return runs;
}

// Where it is too hot, solutions are seldom met. Where it is too cold, the walk is stuck at one, or
// far from any. So each temperature counts as often as the walk arrives at a solution there.
void WeightedRuns::learn() {
  for (Ladder& ladder : ladders_) {
    double total = 0;
    for (Rung& rung : ladder.rungs) {
      rung.share = static_cast<double>(rung.arrivals) / static_cast<double>(rung.observations);
      total += rung.share;
    }
    for (Rung& rung : ladder.rungs)
      rung.share = total > 0 ? rung.share / total : 1 / static_cast<double>(ladder.rungs.size());
    has_learnt_ |= total > 0;
  }
}

WeightSummary::WeightSummary(std::span<const WeightedRun> runs)
    : log_greatest(std::ranges::max_element(runs, {}, &WeightedRun::log_weight)->log_weight) {
  const auto weight_of = [&](const WeightedRun& run) {
    return std::isinf(run.log_weight) ? 0 : std::exp(run.log_weight - log_greatest);
  };
  double length = 0, sum = 0, squares = 0, squared_deviations = 0;
  for (const WeightedRun& run : runs) {
    length += run.length;
    sum += run.length * weight_of(run);
    squares += std::pow(run.length * weight_of(run), 2);
  }
  const double mean = sum / length;
  for (const WeightedRun& run : runs)
    squared_deviations +=
        std::pow(run.length * (weight_of(run) - mean), 2) / (1 - run.length / length);
  log_mean = log_greatest + std::log(mean);
  effective_runs = sum > 0 ? sum * sum / squares : 0;
  relative_error = std::sqrt(squared_deviations) / sum;
}

}  // namespace loshu::search

// Annealing runs that estimate the number of solutions, by waste-free sequential Monte Carlo
// (arXiv:2011.02328).
//
// Let Z(T) be the sum of exp(-energy/T) over all arrangements. At infinite T that is their number.
// While the annealer walks at one temperature, the mean of exp(energy/T - energy/T') estimates
// Z(T')/Z(T) for the next, and one of the arrangements is picked, by that weight, to go on from. A
// solution adds 1 to every Z, so Z(T) times the share of the walk that was at solutions estimates
// their number. That is the run's weight.
//
// However short the runs, their mean weight is right. And however hard one solution is to reach,
// the runs that end at it bring the same mean weight as for any other. Short runs only vary more.
#pragma once

#include "search/landscape.hpp"
#include "search/random.hpp"

namespace loshu::search {

struct WeightedRun {
  double log_weight;         // minus infinity if it met no solution
  std::vector<i64> cells{};  // one of the solutions that it met
  double length = 1;         // in proportion to its moves
};

class WeightedRuns {
 public:
  // The question must use every value once. Throws Error if it is beyond the annealer, and
  // NoSolution if a short search shows that it has none.
  WeightedRuns(const Question& question, const SearchOptions& options);

  // Does the next runs, on all threads. Their results do not depend on the threads.
  std::vector<WeightedRun> next(u64 count);
  void double_length() { length_ *= 2; }
  // Lets later runs use what those so far have shown: at which temperatures solutions are met.
  void learn();
  // Whether any such temperature is known. Until then the weights mean nothing.
  bool has_learnt() const { return has_learnt_; }

 private:
  // What is known of one temperature.
  struct Rung {
    double temperature;
    double share = 0;      // its part of a run's weight, and of half of the run's time
    u64 observations = 0;  // of the energy, in all runs
    u64 arrivals = 0;      // observations at which the energy had just become 0
  };
  struct Ladder {
    Landscape landscape;
    std::vector<Rung> rungs;
  };
  class Reservoir;

  // One run. It offers its solutions to `reservoir`, and stores its own counts in `rungs`.
  void run(const Landscape& landscape, std::vector<Rung>& rungs, u64 seed,
           Reservoir& reservoir) const;

  std::vector<Ladder> ladders_;  // one for each board
  Random seeds_;
  unsigned threads_;
  u64 length_ = 4;  // the least number of observations at each temperature
  bool has_learnt_ = false;
};

// Statistics of some runs' weights. Each run counts in proportion to its length.
struct WeightSummary {
  explicit WeightSummary(std::span<const WeightedRun> runs);

  double log_mean, log_greatest;
  double relative_error;  // one standard error of the mean, as a share of it
  double effective_runs;  // how many runs of equal weight would be as good
};

}  // namespace loshu::search

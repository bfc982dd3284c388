// Cooling that keeps count. It is waste-free sequential Monte Carlo (arXiv:2011.02328).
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
  // Whether it has learnt of any. Until then the weights mean nothing.
  bool has_learnt() const { return has_learnt_; }

 private:
  // What is known of one temperature.
  struct Rung {
    double temperature;
    double share = 0;  // of a run's weight, and of half its time, that it gives
    u64 observations = 0,
        arrivals = 0;  // in all runs: at the energy, and those that newly found it 0
  };
  struct Ladder {
    Landscape landscape;
    std::vector<Rung> rungs;
  };
  class Reservoir;

  // Offers the solutions to `choice`, and counts in the ladder's rungs.
  void run(const Landscape& landscape, std::vector<Rung>& rungs, u64 seed,
           Reservoir& reservoir) const;

  std::vector<Ladder> ladders_;  // one for each board
  Random seeds_;
  unsigned threads_;
  u64 length_ = 4;  // the least number of looks at each temperature
  bool has_learnt_ = false;
};

// How well some runs agree. Each counts as much as it is long.
struct WeightSummary {
  explicit WeightSummary(std::span<const WeightedRun> runs);

  double log_mean, log_greatest;
  double relative_error;  // one standard error of the mean, as a share of it
  double effective_runs;  // how many runs of equal weight would be as good
};

}  // namespace loshu::search

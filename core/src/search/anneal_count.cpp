// What weighted runs are for: their mean weight is a count, and those kept in proportion to their
// weight are a fair sample, as the weight makes up for squares that are hard to reach.
#include <loshu/annealing.hpp>

#include "search/enumerator.hpp"
#include "search/weighted_runs.hpp"

#include <cmath>
#include <numbers>

namespace loshu::search {
namespace {

class SampleEnumerator final : public Enumerator {
 public:
  SampleEnumerator(const Question& question, u64 size, const SearchOptions& options)
      : runs_(question, options),
        order_(question.order),
        size_(size),
        threads_(threads_or_all(options.threads)),
        random_(~options.seed) {}

  bool advance(const SquareSink& sink) override {
    if (!log_weight_cap_) {
      calibrate();
      return true;
    }
    for (const auto& [log_weight, cells, length] : runs_.next(4 * threads_)) {
      if (count == size_ || random_.fraction() >= std::exp(log_weight - *log_weight_cap_)) continue;
      const Matrix square(order_, std::span<const i64>(cells));
      sink(cells_of(AspectView(square, Corners(square).least())));
      ++count;
    }
    return count < size_;
  }

  double fraction_done() override {
    return static_cast<double>(count) / static_cast<double>(size_);
  }

 private:
  // Lengthens the runs until their weights are much alike, and takes the greatest as the cap. A
  // later run that is heavier counts as no more than the cap, so it is kept less often than it
  // should be. Such runs are rare, but they are why a sample is only close to uniform.
  void calibrate() {
    constexpr u64 trial_runs = 32;
    const bool had_learnt = runs_.has_learnt();
    const WeightSummary weights(runs_.next(trial_runs));
    if (had_learnt && weights.effective_runs >= 0.5 * trial_runs) {
      log_weight_cap_ = weights.log_greatest;
      return;
    }
    runs_.learn();
    runs_.double_length();
  }

  WeightedRuns runs_;
  u64 order_, size_, threads_;
  Random random_;
  std::optional<double> log_weight_cap_;  // a run of this weight is always kept
};

}  // namespace

std::unique_ptr<Enumerator> make_sample_enumerator(const Question& question, u64 size,
                                                   const SearchOptions& options) {
  return std::make_unique<SampleEnumerator>(question, size, options);
}

}  // namespace loshu::search

// Longer runs have less skewed weights, and a few dozen runs are enough to know their spread. So
// the length doubles every few dozen rounds. Whenever the estimate is stopped, most of its time has
// then gone to the longest runs.
void loshu::estimate_count(const Question& question, const SearchOptions& options,
                           const std::function<void(const Estimate&)>& on_estimate) {
  constexpr unsigned rounds_of_each_length = 24;
  constexpr double min_effective_runs = 16;
  const Interruptible interruptible(options.check_interrupt);
  const unsigned threads = threads_or_all(options.threads);
  search::WeightedRuns runs(question, options);
  for (; !runs.has_learnt(); runs.learn()) {
    runs.double_length();
    runs.next(threads);
  }
  std::vector<search::WeightedRun> counted;
  for (u64 round = 1;; ++round, runs.learn()) {
    for (const search::WeightedRun& run : runs.next(threads))
      counted.push_back({.log_weight = run.log_weight, .length = run.length});
    if (round % rounds_of_each_length == 0) runs.double_length();
    const search::WeightSummary weights(counted);
    if (counted.size() > 1 && weights.effective_runs > 0)
      on_estimate({weights.log_mean / std::numbers::ln10, weights.relative_error, counted.size(),
                   weights.effective_runs >= min_effective_runs});
  }
}

// A walk on many threads. A task is one way to make the first few choices. The tasks are dealt to a
// fixed number of strands, which each take a set number of steps in a round. So what is found, and
// in what order, does not depend on the threads, and one barren task holds up nothing.
#include "parallel.hpp"
#include "search/source.hpp"
#include "search/walk.hpp"

#include <numeric>
#include <utility>

namespace loshu::search {
namespace {

constexpr u64 strand_count = 256, enough_tasks = 1 << 18;
constexpr i64 first_round_steps = 64, most_round_steps = 8192;
constexpr u64 most_kept_by_strand = 16, most_squares_at_once = 4096;

// How many choices make a task, and how many tasks that gives.
std::pair<u64, u64> task_size(const Route& route) {
  u64 levels = 0, tasks = 1;
  for (; levels < route.stages.size() / 3 && tasks < enough_tasks; ++levels)
    tasks *= static_cast<u64>(route.rank_count);
  return {levels, tasks};
}

template <class Mask>
class Strands final : public Source {
 public:
  Strands(const Board& board, Model model, SourceOptions options)
      : board_(board),
        model_(std::move(model)),
        options_(options),
        symmetries_(symmetries_of(board, model_)),
        route_(model_, symmetries_),
        deal_(task_size(route_).second, options.share) {
    for (u64 turn = 0; turn < std::min(strand_count, deal_.turns()); ++turn) {
      strands_.push_back({Walk<Mask>(route_), turn});
      strands_.back().walk.shuffle(random_());
    }
  }

  bool advance(const SquareSink& sink) override {
    if (kept_.empty()) run_round();
    give_kept(sink);
    return !kept_.empty() || turns_done_ < deal_.turns();
  }

  // Until many tasks are done, those that are done are the short ones.
  double fraction_done() override {
    const auto turns = static_cast<double>(deal_.turns());
    if (turns_done_ >= std::min(deal_.turns(), 64 * strand_count))
      return static_cast<double>(turns_done_) / std::max(turns, 1.0);
    Walk<Mask> walk(route_);
    for (int k = 0; k < 100; ++k, ++probes_) probed_steps_ += walk.probe(random_);
    const double expected = probed_steps_ / probes_ / static_cast<double>(options_.share.count);
    return std::min(steps_done_ / std::max(expected, 1.0), 0.99);
  }

 private:
  struct Strand {
    Walk<Mask> walk;
    u64 turn;
    bool is_walking = false;
    // Of the present round.
    u64 found = 0, turns_done = 0;
    i64 steps_left = 0;
    std::vector<std::vector<int>> kept{};
  };

  bool start_task(Strand& strand) const {
    auto task = deal_.task_at(strand.turn);
    if (!task) return false;
    std::array<int, most_walked_ranks> choices;
    const auto base = static_cast<u64>(route_.rank_count);
    for (u64 level = 0; level < task_levels_; ++level, *task /= base)
      choices[level] = static_cast<int>(*task % base);
    return strand.walk.start({choices.data(), task_levels_});
  }

  void run(Strand& strand) const {
    i64 steps = round_steps_;
    while (steps > 0 && strand.turn < deal_.turns() && strand.kept.size() < most_kept_by_strand) {
      strand.is_walking = strand.is_walking || start_task(strand);
      const auto result = strand.is_walking ? strand.walk.next(steps) : Cursor::Result::exhausted;
      if (result == Cursor::Result::exhausted) {
        strand.is_walking = false;
        strand.turn += strand_count;
        ++strand.turns_done;
      } else if (result == Cursor::Result::found) {
        ++strand.found;
        const auto ranks = strand.walk.ranks();
        if (!options_.only_counts) strand.kept.emplace_back(ranks.begin(), ranks.end());
      }
    }
    strand.steps_left = steps;
  }

  void run_round() {
    all_tasks(strands_.size(), options_.threads, [&](u64 index, unsigned) {
      run(strands_[index]);
      return true;
    });
    for (Strand& strand : strands_) {
      count += Wide{std::exchange(strand.found, 0)} * symmetries_.size();
      turns_done_ += std::exchange(strand.turns_done, 0);
      steps_done_ += static_cast<double>(round_steps_ - strand.steps_left);
      std::ranges::move(std::exchange(strand.kept, {}), std::back_inserter(kept_));
    }
    round_steps_ = std::min(2 * round_steps_, most_round_steps);
  }

  // Each solution that was walked to stands for one for each symmetry.
  void give_kept(const SquareSink& sink) {
    std::vector<int> ranks(model_.blanks.size());
    for (u64 given = 0; !kept_.empty() && given < most_squares_at_once; kept_.pop_back()) {
      for (const Symmetry& symmetry : symmetries_) {
        for (u64 k = 0; k < ranks.size(); ++k) ranks[symmetry[k]] = kept_.back()[k];
        sink(model_.square_of(board_, ranks));
        ++given;
      }
    }
  }

  const Board& board_;
  Model model_;
  SourceOptions options_;
  std::vector<Symmetry> symmetries_;
  Route route_;
  u64 task_levels_ = task_size(route_).first;
  Deal deal_;
  std::minstd_rand random_;
  std::vector<Strand> strands_;
  std::vector<std::vector<int>> kept_;
  i64 round_steps_ = first_round_steps;
  u64 turns_done_ = 0;
  double steps_done_ = 0, probed_steps_ = 0, probes_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_strands(const Board& board, Model model, SourceOptions options) {
  if (model.unused.back().second < 64)
    return std::make_unique<Strands<u64>>(board, std::move(model), options);
  return std::make_unique<Strands<WideMask>>(board, std::move(model), options);
}

}  // namespace loshu::search

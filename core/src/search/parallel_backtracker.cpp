// Backtracking on many threads. A task is the subtree below one assignment of the first few levels.
// The tasks are divided among a fixed number of logical threads, which each take a set number of
// steps in a round. So what is found, and in what order, does not depend on the real threads, and a
// long task with no solutions does not delay the others' results.
#include "parallel.hpp"
#include "search/backtracker.hpp"
#include "search/enumerator.hpp"
#include "search/task_order.hpp"

#include <numeric>
#include <utility>

namespace loshu::search {
namespace {

constexpr u64 logical_thread_count = 256, enough_tasks = 1 << 18;
constexpr i64 first_round_steps = 64, max_round_steps = 8192;
constexpr u64 max_buffered_per_thread = 16, max_squares_at_once = 4096;

// How the search tree is cut into tasks.
struct TaskSplit {
  u64 levels;  // how many a task fixes
  u64 tasks;
};

TaskSplit split_into_tasks(const BacktrackPlan& plan) {
  u64 levels = 0, tasks = 1;
  for (; levels < plan.levels.size() / 3 && tasks < enough_tasks; ++levels)
    tasks *= static_cast<u64>(plan.rank_count);
  return {levels, tasks};
}

// Numbering a normal square backwards gives another, its complement. So a list of odd order needs
// only the centres up to the middle value, and gets the rest as complements.
bool lists_by_complements(const Board& board, EnumeratorOptions options) {
  return !options.only_counts && board.order % 2 == 1 && !board.has_clues() &&
         !board.constraints.least_sum_offset && has_normal_ranks(board);
}

template <class Mask>
class ParallelBacktracker final : public Enumerator {
 public:
  ParallelBacktracker(const Board& board, Model model, EnumeratorOptions options)
      : board_(board),
        model_(std::move(model)),
        options_(options),
        symmetries_(symmetries_of(board, model_)),
        plan_(model_, symmetries_),
        task_order_(split_.tasks, options.shard) {
    for (u64 position = 0; position < std::min(logical_thread_count, task_order_.size());
         ++position) {
      logical_threads_.push_back({Backtracker<Mask>(plan_), position});
      logical_threads_.back().backtracker.shuffle(random_());
    }
    const u64 blank_cells = board.blanks();  // the model may have blanks for lines too
    for (const Symmetry& symmetry : symmetries_) {
      std::vector<u64>& sources = sources_.emplace_back(board.cells.size());
      std::iota(sources.begin(), sources.end(), 0);
      for (u64 k = 0; k < blank_cells; ++k) sources[model_.blanks[symmetry[k]]] = model_.blanks[k];
    }
  }

  bool advance(const SquareSink& sink) override {
    if (buffered_.empty()) run_round();
    flush_solutions(sink);
    return !buffered_.empty() || positions_done_ < task_order_.size();
  }

  // The first tasks to finish are the short ones. Until many have finished, progress is the steps
  // taken, out of an estimate for the whole tree.
  double fraction_done() override {
    const auto positions = static_cast<double>(task_order_.size());
    if (positions_done_ >= std::min(task_order_.size(), 64 * logical_thread_count))
      return static_cast<double>(positions_done_) / std::max(positions, 1.0);
    Backtracker<Mask> backtracker(plan_);
    for (int k = 0; k < 100; ++k) {
      estimates_sum_ += backtracker.estimate_steps(random_);
      ++estimate_count_;
    }
    const double expected =
        estimates_sum_ / estimate_count_ / static_cast<double>(options_.shard.count);
    return std::min(steps_done_ / std::max(expected, 1.0), 0.99);
  }

 private:
  struct LogicalThread {
    Backtracker<Mask> backtracker;
    u64 position;  // of its current task, in the task order
    bool has_task = false;
    // Its results in the current round.
    u64 found = 0, positions_done = 0;
    i64 steps_left = 0;
    std::vector<std::vector<int>> buffered{};
  };

  // The digits of a task's number are the ranks for the first levels. Returns false if there is
  // nothing to search.
  bool start_task(LogicalThread& thread) const {
    auto task = task_order_.task_at(thread.position);
    if (!task) return false;
    std::array<int, max_mask_ranks> prefix;
    const auto base = static_cast<u64>(plan_.rank_count);
    for (u64 level = 0; level < split_.levels; ++level) {
      prefix[level] = static_cast<int>(*task % base);
      *task /= base;
    }
    return thread.backtracker.start({prefix.data(), split_.levels});
  }

  void run(LogicalThread& thread) const {
    i64 steps = round_steps_;
    while (steps > 0 && thread.position < task_order_.size() &&
           thread.buffered.size() < max_buffered_per_thread) {
      if (!thread.has_task) thread.has_task = start_task(thread);
      const auto result =
          thread.has_task ? thread.backtracker.next(steps) : CompleteSearch::Result::exhausted;
      if (result == CompleteSearch::Result::exhausted) {
        thread.has_task = false;
        thread.position += logical_thread_count;
        ++thread.positions_done;
      } else if (result == CompleteSearch::Result::found) {
        ++thread.found;
        const auto ranks = thread.backtracker.ranks();
        if (!options_.only_counts) thread.buffered.emplace_back(ranks.begin(), ranks.end());
      }
    }
    thread.steps_left = steps;
  }

  void run_round() {
    all_tasks(logical_threads_.size(), options_.threads, [&](u64 index, unsigned) {
      run(logical_threads_[index]);
      return true;
    });
    for (LogicalThread& thread : logical_threads_) {
      count += Wide{std::exchange(thread.found, 0)} * symmetries_.size();
      positions_done_ += std::exchange(thread.positions_done, 0);
      steps_done_ += static_cast<double>(round_steps_ - thread.steps_left);
      std::ranges::move(thread.buffered, std::back_inserter(buffered_));
      thread.buffered.clear();
    }
    round_steps_ = std::min(2 * round_steps_, max_round_steps);
  }

  // The search finds one solution of each symmetry class. This gives the sink the whole class.
  void flush_solutions(const SquareSink& sink) {
    std::vector<i64> image(board_.cells.size());
    u64 given = 0;
    const auto emit_class = [&](std::span<const int> ranks) {
      const std::vector<i64> found = model_.square_of(board_, ranks);
      for (const std::vector<u64>& sources : sources_) {
        const auto cell = [&](u64 k) { return found[sources[k]]; };
        if (options_.only_frenicle_forms && !is_frenicle_form(board_.order, cell)) continue;
        for (u64 k = 0; k < image.size(); ++k) image[k] = cell(k);
        sink(image);
      }
      given += sources_.size();
    };
    for (; !buffered_.empty() && given < max_squares_at_once; buffered_.pop_back()) {
      std::vector<int>& ranks = buffered_.back();
      emit_class(ranks);
      const auto middle = static_cast<int>(ranks.size() / 2);  // of the cells, and of the ranks
      if (!lists_by_complements(board_, options_) || ranks[middle] == middle) continue;
      for (int& rank : ranks) rank = 2 * middle - rank;
      emit_class(ranks);
    }
  }

  const Board& board_;
  Model model_;
  EnumeratorOptions options_;
  std::vector<Symmetry> symmetries_;
  std::vector<std::vector<u64>> sources_;  // for each symmetry, the cell that moves to each cell
  BacktrackPlan plan_;
  TaskSplit split_ = split_into_tasks(plan_);
  TaskOrder task_order_;
  std::minstd_rand random_;
  std::vector<LogicalThread> logical_threads_;
  std::vector<std::vector<int>> buffered_;
  i64 round_steps_ = first_round_steps;
  u64 positions_done_ = 0;
  double steps_done_ = 0, estimates_sum_ = 0, estimate_count_ = 0;
};

}  // namespace

std::unique_ptr<Enumerator> make_parallel_backtracker(const Board& board, Model model,
                                                      EnumeratorOptions options) {
  if (const u64 middle = board.cells.size() / 2; lists_by_complements(board, options))
    model.inequalities.push_back({{{{middle, 1}}, 0}, middle});
  if (model.domain.back().second < 64)
    return std::make_unique<ParallelBacktracker<u64>>(board, std::move(model), options);
  return std::make_unique<ParallelBacktracker<WideMask>>(board, std::move(model), options);
}

}  // namespace loshu::search

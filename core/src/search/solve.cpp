// A search that starts badly can stay lost for long, and a fresh start is the cure. But only a long
// run can prove that there is no solution. So each round has short, middling and long runs, and is
// twice as long as the last.
#include "search/hunt.hpp"

#include <list>

namespace loshu::search {
namespace {

constexpr i64 shortest_run = 1 << 14;
// What is spent, after a solution, on finding whether it is the only one.
constexpr i64 steps_for_others = 1 << 24;
constexpr u64 most_blanks_searched_twice = 10'000;

// Whether some rotation or reflection leaves every clue in place. It makes another solution.
bool has_symmetric_clues(const Question& question) {
  const u64 n = question.order;
  for (unsigned number = 1; number < aspect_count && n > 1; ++number) {
    bool is_kept = true;
    for (u64 cell = 0; cell < n * n && is_kept; ++cell) {
      const Place at{cell / n, cell % n};
      is_kept = question.is_blank[cell] || Aspect::numbered(number).source(at, n) == at;
    }
    if (is_kept) return true;
  }
  return false;
}

class Solver {
 public:
  Solver(const Question& question, const SearchOptions& options)
      : random_(options.seed),
        steps_left_(static_cast<i64>(options.most_steps.value_or(u64{1} << 62))),
        is_symmetric_(has_symmetric_clues(question)) {
    for (Board& board : boards_of(question)) {
      looks_for_others_ &= board.blanks() <= most_blanks_searched_twice;
      hunts_.emplace_back(std::move(board), options.memory, random_,
                          [this](std::vector<i64> cells) { return take(std::move(cells)); });
    }
  }

  Solution run() && {
    try {
      for (int round = 0; goes_on(); round = std::min(round + 1, 40)) run_round(round);
    } catch (const Error&) {
      // A limit that is met in looking for other solutions takes nothing from the first.
      if (solution_.cells.empty()) throw;
    }
    if (solution_.cells.empty() && !hunts_.empty())
      throw Stopped("none was found in the steps allowed");
    if (solution_.cells.empty()) throw NoSolution("every way to fill it was tried or ruled out");
    if (hunts_.empty() && solution_.others != Solution::Others::some)
      solution_.others = Solution::Others::none;
    return std::move(solution_);
  }

 private:
  bool goes_on() const { return !hunts_.empty() && steps_left_ > 0; }

  bool take(std::vector<i64> cells) {
    const bool is_first = solution_.cells.empty();
    if (is_symmetric_ || (!is_first && cells != solution_.cells))
      solution_.others = Solution::Others::some;
    if (is_first) solution_.cells = std::move(cells);
    if (is_first) steps_left_ = std::min(steps_left_, steps_for_others);
    if (solution_.others == Solution::Others::some || !looks_for_others_) steps_left_ = 0;
    return steps_left_ > 0;
  }

  void run_round(int round) {
    const i64 steps = shortest_run << round;
    for (const i64 run : {shortest_run, shortest_run << round / 2, steps}) {
      for (auto hunt = hunts_.begin(); hunt != hunts_.end() && goes_on();) {
        const i64 taken = hunt->advance(steps, run);
        steps_left_ -= taken;
        hunt = hunt->is_exhausted() ? hunts_.erase(hunt) : std::next(hunt);
      }
    }
    for (Hunt& hunt : hunts_) hunt.widen();
  }

  Random random_;
  i64 steps_left_;
  bool is_symmetric_, looks_for_others_ = true;
  std::list<Hunt> hunts_;
  Solution solution_;
};

}  // namespace
}  // namespace loshu::search

loshu::Solution loshu::solve(const Question& question, const SearchOptions& options) {
  Solution solution = [&] {
    const Interruptible interruptible(options.check_interrupt);
    return search::Solver(question, options).run();
  }();
  solution.verdict = verify_solution(question, solution.cells,
                                     {.threads = options.threads, .memory = options.memory});
  return solution;
}

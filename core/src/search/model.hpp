// A board as a constraint problem in small integers, for the complete searches: backtracking and
// Gecode. Each value v is replaced by its rank, (v - origin) / step.
#pragma once

#include "search/linear_system.hpp"

#include <memory>
#include <optional>

namespace loshu::search {

struct Board;

// |the sum of the terms - constant| <= slack.
struct Inequality : Equation {
  Wide slack = 0;
};

// One level of the search tree: the variable to branch on, and the variables that it then forces.
struct Level {
  u64 chosen;
  // Each with an equation whose other variables are `chosen` and those of earlier levels.
  std::vector<std::pair<u64, Equation>> forced{};
};

// Variable k is the rank in the k-th blank. If the line sum is unknown, it is one more variable.
// For an antimagic square, each line has a blank of its own beyond the cells, which makes up the
// difference in its sum. Their ranks lie above those of the cells, so all must still differ.
struct Model {
  // Throws Error if the values are too far apart.
  explicit Model(const Board& board);

  // The values of the whole square, given the rank in each blank.
  std::vector<i64> square_of(const Board& board, std::span<const int> ranks) const;
  bool has_distinct_blanks() const { return repeats_left == 0 && copies.empty(); }

  u64 order;
  Wide origin, step;
  std::vector<u64> blanks{};  // the cell of each variable, or n² + k for the k-th line
  // The ranks that a blank may take, as closed intervals in rising order.
  std::vector<std::pair<int, int>> domain{};
  // A blank takes a rank that no other cell has, but for these exceptions.
  std::map<int, int> copies{};      // ranks, each with how many blanks may take it
  u64 repeats_left;                 // how many blanks may take any rank of the domain
  std::vector<int> filled_ranks{};  // in rising order
  bool has_unknown_sum;
  std::vector<Equation> equations{};       // one for each balanced set that has a variable
  std::vector<Inequality> inequalities{};  // for cells that must hold consecutive values
  // [0] is for squares and [1] for cubes, if they are required. Each has an entry for every line:
  // the terms are the line's blanks, and the constant is the sum of the powers of its other ranks.
  std::vector<std::vector<Equation>> power_sums{};
  std::vector<Level> levels{};
};

// Ranks must be below this, so that a line's sum fits in Gecode's 32 bits. A board whose values
// must span more is refused.
inline u64 max_ranks(u64 order) { return 2'000'000'000 / order; }

// The power is 2 or 3.
inline Wide rank_to_power(Wide rank, int power) { return rank * rank * (power == 3 ? rank : 1); }

// In variable_order.cpp. Decides the order in which a search assigns the model's variables.
std::vector<Level> choose_levels(const Model& model);

// A depth-first search of a model, which finds every solution in the end. It can pause and resume.
class CompleteSearch {
 public:
  enum class Result { found, paused, exhausted };

  virtual ~CompleteSearch() = default;
  // Starts from the root. The seed shuffles the order in which values are tried.
  virtual void restart(u64 seed) = 0;
  // Searches on to the next solution, and writes it to `ranks`. It subtracts its work from `steps`,
  // and pauses when they run out.
  virtual Result next(i64& steps, std::span<int> ranks) = 0;
};

// In gecode.cpp. The model must outlive the search. Throws Error, or MemoryRefusal.
std::unique_ptr<CompleteSearch> make_gecode_search(const Model& model, u64 memory);

// The entry point of the module in core/gecode, which make_gecode_search loads. It returns null if
// a number is out of Gecode's range. After `check_interrupt` throws, the search cannot be resumed.
extern "C" CompleteSearch* loshu_gecode_search(const Model& model, void (*check_interrupt)());

}  // namespace loshu::search

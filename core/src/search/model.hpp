// A board in small numbers, as the complete searches take it. Each value v becomes its rank in the
// values' progression: (v - origin) / step.
#pragma once

#include "search/linear_system.hpp"

#include <memory>
#include <optional>

namespace loshu::search {

struct Board;

// The terms' sum is within `slack` of the constant.
struct Bound : Equation {
  Wide slack = 0;
};

// A variable to choose, and those that then follow. Each of those has an equation whose other
// variables are the chosen one and those of earlier levels.
struct Level {
  u64 chosen;
  std::vector<std::pair<u64, Equation>> forced{};
};

// Variable k is the k-th blank. If the line sum is unknown, it is the variable after the last.
struct Model {
  // Throws Error if the values are too far apart.
  explicit Model(const Board& board);

  // The whole square, from the rank in each blank.
  std::vector<i64> square_of(const Board& board, std::span<const int> ranks) const;

  u64 order;
  Wide origin, step;
  std::vector<u64> blanks{};                  // their cells
  std::vector<std::pair<int, int>> unused{};  // runs of ranks, each with both its ends
  bool has_unknown_sum;
  std::vector<Equation> balanced{};
  std::vector<Bound> bounds{};
  // For squares and then cubes, if they matter: each line's blanks, with the total of its clues.
  std::vector<std::vector<Equation>> powers{};
  std::vector<Level> levels{};
};

// Ranks stay below this, so that a line's sum has 32 bits.
inline u64 most_ranks(u64 order) { return 2'000'000'000 / order; }

// In levels.cpp.
std::vector<Level> choose_levels(const Model& model);

// A depth-first search of a model, which can pause.
class Cursor {
 public:
  enum class Result { found, paused, exhausted };

  virtual ~Cursor() = default;
  // The seed shuffles the order in which values are tried.
  virtual void restart(u64 seed) = 0;
  // It takes from `steps` what it uses, and pauses when none are left.
  virtual Result next(i64& steps, std::span<int> ranks) = 0;
};

// In gecode.cpp. The model must outlive it. Throws Error, or MemoryRefusal.
std::unique_ptr<Cursor> open_gecode(const Model& model, u64 memory);

// What that finds in the library core/gecode. It returns null if a number is out of Gecode's range.
// If `check` throws, the cursor is fit only to be destroyed.
extern "C" Cursor* loshu_gecode_cursor(const Model& model, void (*check)());

}  // namespace loshu::search

// Repair is a local search: it starts from a random arrangement, and swaps cells until the lines
// have the right sums. It is quick at large orders, but can never show that there is no solution.
#pragma once

#include "parallel.hpp"

#include <optional>
#include <random>

namespace loshu::search {

// Random numbers that are the same on every platform. The standard fixes the engine's output, but
// not that of its distributions or of std::shuffle.
class Random {
 public:
  explicit Random(u64 seed) : engine_(seed) {}
  u64 next() { return engine_(); }
  u64 below(u64 count) { return static_cast<u64>((Wide{engine_() >> 1} * count) >> 63); }
  void shuffle(auto& items) {
    for (u64 k = items.size(); k > 1; --k) {
      if (k % (1 << 16) == 0) check_interrupt();
      std::swap(items[k - 1], items[below(k)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

// A value v as a small number: (v - the least value) / the values' step.
using Rank = std::uint32_t;

// What repair works on: a square of distinct ranks below `rank_count`, which add up to order * sum.
struct Arrangement {
  u64 order, rank_count;
  i64 sum;  // that each line should have
  std::vector<Rank> cells;
  const std::vector<bool>& is_movable;  // false for a clue
};

// Swaps movable cells to make the square magic, and returns whether it succeeded. It adds its work
// to `steps`.
bool repair(Arrangement& square, Random& random, i64& steps);

struct Board;

// In repair_start.cpp. Whether repair can handle this board's constraints and values.
bool can_repair(const Board& board, u64 memory);
// One attempt, from a new random arrangement. Returns the cells of a solution, if it finds one.
std::optional<std::vector<i64>> solve_by_repair(const Board& board, Random& random, i64& steps);

}  // namespace loshu::search

// Search by repair, which is quick at large orders, and can never show that there is no solution.
#pragma once

#include "parallel.hpp"

#include <optional>
#include <random>

namespace loshu::search {

// The standard fixes this engine's output, but not that of its distributions or of std::shuffle.
class Random {
 public:
  explicit Random(u64 seed) : engine_(seed) {}
  u64 any() { return engine_(); }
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

using Rank = std::uint32_t;

// A square of distinct ranks, below `rank_count`, whose total is that of n lines with this sum.
struct Arrangement {
  u64 order, rank_count;
  i64 sum;
  std::vector<Rank> cells;
  const std::vector<bool>& is_movable;
};

// Tries to make it magic, by exchanging movable cells. It adds its work to `steps`.
bool repair(Arrangement& square, Random& random, i64& steps);

// In scatter.cpp: one try at a board with plain rules, from a new random arrangement.
struct Board;
bool suits_repair(const Board& board, u64 memory);
std::optional<std::vector<i64>> solve_by_repair(const Board& board, Random& random, i64& steps);

}  // namespace loshu::search

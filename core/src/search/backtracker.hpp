// Backtracking search, with sets of ranks held as bitmasks.
//
// A forced cell is nearly always a known offset plus or minus the chosen cell. So the choices that
// give it an unused rank are the mask of unused ranks shifted, or that mask reversed and shifted.
// One shift and one AND then test every choice at once.
//
// model.hpp defines rank, variable and level.
#pragma once

#include "search/model.hpp"
#include "search/symmetry.hpp"

#include <array>
#include <bit>
#include <random>

namespace loshu::search {

__extension__ using WideMask = unsigned __int128;
inline constexpr int max_mask_ranks = 128;

// A model's levels, precomputed in the form that a Backtracker reads. Many threads can share one.
struct BacktrackPlan {
  // A variable and its constraints. The rank of a forced one is given by
  //   divisor * rank = constant + the earlier terms + chosen_coefficient * the chosen rank
  struct Cell {
    u64 variable = 0;
    WideMask allowed = 0;  // the ranks that it may take
    // An earlier variable that it must exceed, to break symmetry.
    std::optional<u64> greater_than{};
    i64 divisor = 1, chosen_coefficient = 0, constant = 0;
    std::vector<Term> earlier_terms{};
  };
  // A pruning test for a line, or other group of cells with a fixed sum, that has few blanks left:
  // the unused ranks must be able to make up its total.
  struct SumCheck {
    std::vector<u64> assigned;  // the set's variables that have ranks by now
    int blanks;                 // how many have none
    i64 total;
  };
  // The work at one level: try a rank for `chosen`, compute the forced cells, and run the checks.
  struct PlannedLevel {
    Cell chosen;
    std::vector<Cell> forced{};
    std::vector<SumCheck> sum_checks{};
  };

  // Whether the model can be searched in this way: its sum is known, its blanks differ, and its
  // ranks fit in a mask.
  static bool supports(const Model& model);
  // Of the solutions that the symmetries map to one another, the plan allows just one.
  BacktrackPlan(const Model& planned, std::vector<Symmetry> symmetries);

  // Whether the lines of this full assignment have equal sums of each required power.
  bool has_equal_power_sums(std::span<const int> ranks) const;

  const Model& model;
  int rank_count;
  WideMask domain = 0;  // the ranks that a blank may take
  std::vector<PlannedLevel> levels;
};

// In backtrack_plan.cpp: a Backtracker behind the CompleteSearch interface, with no symmetry
// breaking. The model must outlive it.
std::unique_ptr<CompleteSearch> make_backtracking_search(const Model& model);

// One thread's depth-first search of a plan. Mask is u64 or WideMask, and has a bit for each rank.
template <class Mask>
class Backtracker {
 public:
  using Result = CompleteSearch::Result;

  explicit Backtracker(const BacktrackPlan& plan) : plan_(plan), frames_(plan.levels.size() + 1) {
    frames_[0].unused = static_cast<Mask>(plan.domain);
    for (int rank = 0; rank < width; ++rank)
      if (has(frames_[0].unused, rank)) frames_[0].reversed |= bit(width - 1 - rank);
  }

  // Makes each level start at a random rank, and wrap round. Starting from the least would waste
  // a long time on squares with all their small values in one corner.
  void shuffle(u64 seed) {
    std::minstd_rand random(static_cast<std::uint32_t>(seed % 0x7fff'ffff));
    for (Frame& frame : frames_)
      frame.tried_first = ~Mask{0} << random() % static_cast<unsigned>(plan_.rank_count);
  }

  // Starts a search of the subtree in which the first levels choose the ranks in `prefix`. Returns
  // false if those ranks already break a constraint.
  bool start(std::span<const int> prefix) {
    root_depth_ = depth_ = prefix.size();
    frames_[depth_].candidates = 0;
    for (std::size_t level = 0; level < root_depth_; ++level)
      if (!has(find_candidates(level), prefix[level]) || !assign(level, prefix[level]))
        return false;
    frames_[depth_].candidates = find_candidates(depth_);
    return true;
  }

  // Searches on to the next solution, or until `steps` falls to 0. Each rank tried costs one step.
  Result next(i64& steps) {
    std::size_t depth = depth_;
    const std::size_t last = frames_.size() - 2;
    Result result = Result::paused;
    for (i64 left = steps; left > 0; steps = left) {
      Frame& frame = frames_[depth];
      if (frame.candidates == 0) {
        if (depth == root_depth_) {
          depth_ = root_depth_;
          return Result::exhausted;
        }
        --depth;
        continue;
      }
      const Mask preferred = frame.candidates & frame.tried_first;
      const int rank = lowest(preferred != 0 ? preferred : frame.candidates);
      frame.candidates ^= bit(rank);
      --left;
      if (!assign(depth, rank)) continue;
      if (depth < last) {
        const Mask candidates = find_candidates(depth + 1);
        frames_[depth + 1].candidates = candidates;
        depth += candidates != 0 ? 1 : 0;
      } else if (plan_.has_equal_power_sums(ranks())) {
        steps = left;
        result = Result::found;
        break;
      }
    }
    depth_ = depth;
    return result;
  }

  // The solution that next() has just found, by variable.
  std::span<const int> ranks() const { return {ranks_.data(), plan_.model.blanks.size()}; }

  // Knuth's unbiased estimate of the steps in the whole search, from one random path down the tree.
  double estimate_steps(std::minstd_rand& random) {
    double steps = 0, paths = 1;
    for (std::size_t level = 0; level + 1 < frames_.size(); ++level) {
      std::vector<int> valid;
      for (Mask candidates = find_candidates(level); candidates != 0;
           candidates &= candidates - 1) {
        if (assign(level, lowest(candidates))) valid.push_back(lowest(candidates));
        steps += paths;
      }
      if (valid.empty()) break;
      paths *= static_cast<double>(valid.size());
      assign(level, valid[random() % valid.size()]);
    }
    return steps;
  }

 private:
  static constexpr int width = 8 * sizeof(Mask);

  // The state of one level.
  struct Frame {
    Mask unused = 0;       // the ranks that no earlier level has taken
    Mask reversed = 0;     // `unused`, with its bits in reverse order
    Mask candidates = 0;   // the ranks still to try
    Mask tried_first = 0;  // set by shuffle
  };

  static Mask bit(i64 rank) { return Mask{1} << rank; }
  static bool has(Mask mask, i64 rank) {
    return static_cast<u64>(rank) < width && ((mask >> rank) & 1) != 0;
  }
  static int lowest(Mask mask) {
    const auto low = static_cast<u64>(mask);
    if constexpr (width > 64)
      if (low == 0) return 64 + std::countr_zero(static_cast<u64>(mask >> 64));
    return __builtin_ctzll(low);
  }
  // A negative amount shifts right.
  static Mask shift_left(Mask mask, i64 by) {
    if (by <= -width || by >= width) return 0;
    return (mask << std::max<i64>(by, 0)) >> std::max<i64>(-by, 0);
  }

  // The ranks worth trying at this level. It also sets the offsets that assign() needs.
  Mask find_candidates(std::size_t level) {
    const BacktrackPlan::PlannedLevel& planned = plan_.levels[level];
    const Frame& frame = frames_[level];
    Mask candidates = frame.unused & static_cast<Mask>(planned.chosen.allowed);
    if (planned.chosen.greater_than) candidates &= ~Mask{0} << ranks_[*planned.chosen.greater_than];
    for (const BacktrackPlan::Cell& cell : planned.forced) {
      i64 offset = cell.constant;
      for (const auto& [variable, coefficient] : cell.earlier_terms)
        offset += coefficient * ranks_[variable];
      offsets_[cell.variable] = offset;
      if (cell.divisor != 1) continue;
      if (cell.chosen_coefficient == 1) candidates &= shift_left(frame.unused, -offset);
      if (cell.chosen_coefficient == -1)
        candidates &= shift_left(frame.reversed, offset - (width - 1));
      if (candidates == 0) break;
    }
    return candidates;
  }

  // Gives the level's chosen cell this rank, and computes its forced cells. Returns false if that
  // breaks a constraint, and otherwise stores the unused ranks in the next frame.
  bool assign(std::size_t level, int rank) {
    const BacktrackPlan::PlannedLevel& planned = plan_.levels[level];
    Mask unused = frames_[level].unused ^ bit(rank);
    Mask reversed = frames_[level].reversed ^ bit(width - 1 - rank);
    ranks_[planned.chosen.variable] = rank;
    for (const BacktrackPlan::Cell& cell : planned.forced) {
      i64 forced = offsets_[cell.variable] + cell.chosen_coefficient * rank;
      if (cell.divisor != 1) forced = forced % cell.divisor == 0 ? forced / cell.divisor : -1;
      if (!has(unused & static_cast<Mask>(cell.allowed), forced)) return false;
      if (cell.greater_than && forced < ranks_[*cell.greater_than]) return false;
      ranks_[cell.variable] = static_cast<int>(forced);
      unused ^= bit(forced);
      reversed ^= bit(width - 1 - forced);
    }
    for (const auto& [assigned, blanks, total] : planned.sum_checks) {
      i64 needed = total;
      for (const u64 variable : assigned) needed -= ranks_[variable];
      const int spread = blanks * (blanks - 1) / 2;  // 0 + 1 + 2 + ..., as the ranks must differ
      if (needed < blanks * lowest(unused) + spread ||
          needed > blanks * (width - 1 - lowest(reversed)) - spread)
        return false;
    }
    frames_[level + 1].unused = unused;
    frames_[level + 1].reversed = reversed;
    return true;
  }

  const BacktrackPlan& plan_;
  std::vector<Frame> frames_;
  std::array<int, max_mask_ranks> ranks_{};  // by variable
  // By forced variable: its Cell's constant plus its earlier terms.
  std::array<i64, max_mask_ranks> offsets_{};
  std::size_t root_depth_ = 0, depth_ = 0;  // the search never backtracks above root_depth_
};

}  // namespace loshu::search

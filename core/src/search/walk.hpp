// Depth-first search with a bit for each value.
//
// A forced cell is nearly always a known amount plus or minus the chosen one. So the choices that
// leave it an unused value are the mask of unused values shifted, or that mask's mirror image
// shifted. One shift and one AND then try every choice at once.
#pragma once

#include "search/model.hpp"

#include <array>
#include <bit>
#include <random>

namespace loshu::search {

__extension__ using WideMask = unsigned __int128;
inline constexpr int most_walked_ranks = 128;

// Where each blank goes, by variable.
using Symmetry = std::vector<std::uint8_t>;

// In symmetry.cpp: the rearrangements of lines that take every solution to another. They are a
// group.
std::vector<Symmetry> symmetries_of(const Board& board, const Model& model);

// A model's levels, laid out for walking.
struct Route {
  // divisor * cell = constant + the earlier terms + own * the chosen cell
  struct Cell {
    u64 variable = 0;
    WideMask allowed = 0;
    std::optional<u64> exceeds{};  // an earlier variable
    i64 divisor = 1, own = 0, constant = 0;
    std::vector<Term> earlier{};
  };
  // A set that is nearly full must be within reach of the unused values.
  struct Reach {
    std::vector<u64> known;
    int blanks;
    i64 total;
  };
  struct Stage {
    Cell chosen;
    std::vector<Cell> forced{};
    std::vector<Reach> reaches{};
  };

  static bool suits(const Model& model);
  // Of the solutions that the symmetries take to one another, it leads to just one.
  Route(const Model& of, std::vector<Symmetry> symmetries);

  bool has_equal_powers(std::span<const int> ranks) const;

  const Model& model;
  int rank_count;
  WideMask unused = 0;
  std::vector<Stage> stages;
};

// In route.cpp. The model must outlive it.
std::unique_ptr<Cursor> open_walk(const Model& model);

template <class Mask>
class Walk {
 public:
  using Result = Cursor::Result;

  explicit Walk(const Route& route) : route_(route), frames_(route.stages.size() + 1) {
    frames_[0].unused = static_cast<Mask>(route.unused);
    for (int rank = 0; rank < width; ++rank)
      if (has(frames_[0].unused, rank)) frames_[0].mirrored |= bit(width - 1 - rank);
  }

  // Rising order would spend an age on squares with all their small values in one corner.
  void shuffle(u64 seed) {
    std::minstd_rand random(static_cast<std::uint32_t>(seed % 0x7fff'ffff));
    for (Frame& frame : frames_)
      frame.first_tried = ~Mask{0} << random() % static_cast<unsigned>(route_.rank_count);
  }

  // Limits the walk to the solutions with these first choices, or returns false if there are none.
  bool start(std::span<const int> choices) {
    floor_ = depth_ = choices.size();
    frames_[depth_].choices = 0;
    for (std::size_t level = 0; level < floor_; ++level)
      if (!has(open(level), choices[level]) || !place(level, choices[level])) return false;
    frames_[depth_].choices = open(depth_);
    return true;
  }

  // A step is one value tried.
  Result next(i64& steps) {
    std::size_t depth = depth_;
    const std::size_t last = frames_.size() - 2;
    Result result = Result::paused;
    for (i64 left = steps; left > 0; steps = left) {
      Frame& frame = frames_[depth];
      if (frame.choices == 0) {
        if (depth-- == floor_) return depth_ = floor_, Result::exhausted;
        continue;
      }
      const Mask early = frame.choices & frame.first_tried;
      const int rank = lowest(early != 0 ? early : frame.choices);
      frame.choices ^= bit(rank);
      --left;
      if (!place(depth, rank)) continue;
      if (depth < last) {
        const Mask choices = open(depth + 1);
        frames_[depth + 1].choices = choices;
        depth += choices != 0 ? 1 : 0;
      } else if (route_.has_equal_powers(ranks())) {
        steps = left, result = Result::found;
        break;
      }
    }
    depth_ = depth;
    return result;
  }

  std::span<const int> ranks() const { return {ranks_.data(), route_.model.blanks.size()}; }

  // Knuth's estimate of the steps in the whole walk, from one random path. Its mean is exact.
  double probe(std::minstd_rand& random) {
    double steps = 0, paths = 1;
    for (std::size_t level = 0; level + 1 < frames_.size(); ++level) {
      std::vector<int> good;
      for (Mask choices = open(level); choices != 0; choices &= choices - 1, steps += paths)
        if (place(level, lowest(choices))) good.push_back(lowest(choices));
      if (good.empty()) break;
      paths *= static_cast<double>(good.size());
      place(level, good[random() % good.size()]);
    }
    return steps;
  }

 private:
  static constexpr int width = 8 * sizeof(Mask);

  struct Frame {
    Mask unused = 0, mirrored = 0, choices = 0, first_tried = 0;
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
  static Mask shifted_up(Mask mask, i64 by) {
    if (by <= -width || by >= width) return 0;
    return (mask << std::max<i64>(by, 0)) >> std::max<i64>(-by, 0);
  }

  // The choices at this level that may work.
  Mask open(std::size_t level) {
    const Route::Stage& stage = route_.stages[level];
    const Frame& frame = frames_[level];
    Mask choices = frame.unused & static_cast<Mask>(stage.chosen.allowed);
    if (stage.chosen.exceeds) choices &= ~Mask{0} << ranks_[*stage.chosen.exceeds];
    for (const Route::Cell& cell : stage.forced) {
      i64 rest = cell.constant;
      for (const auto& [variable, coefficient] : cell.earlier)
        rest += coefficient * ranks_[variable];
      rests_[cell.variable] = rest;
      if (cell.divisor != 1) continue;
      if (cell.own == 1) choices &= shifted_up(frame.unused, -rest);
      if (cell.own == -1) choices &= shifted_up(frame.mirrored, rest - (width - 1));
      if (choices == 0) break;
    }
    return choices;
  }

  // Whether the choice works. If so, the next frame has what is left.
  bool place(std::size_t level, int rank) {
    const Route::Stage& stage = route_.stages[level];
    Mask unused = frames_[level].unused ^ bit(rank);
    Mask mirrored = frames_[level].mirrored ^ bit(width - 1 - rank);
    ranks_[stage.chosen.variable] = rank;
    for (const Route::Cell& cell : stage.forced) {
      i64 forced = rests_[cell.variable] + cell.own * rank;
      if (cell.divisor != 1) forced = forced % cell.divisor == 0 ? forced / cell.divisor : -1;
      if (!has(unused & static_cast<Mask>(cell.allowed), forced)) return false;
      if (cell.exceeds && forced < ranks_[*cell.exceeds]) return false;
      ranks_[cell.variable] = static_cast<int>(forced);
      unused ^= bit(forced);
      mirrored ^= bit(width - 1 - forced);
    }
    for (const auto& [known, blanks, total] : stage.reaches) {
      i64 rest = total;
      for (const u64 variable : known) rest -= ranks_[variable];
      const int spread = blanks * (blanks - 1) / 2;
      if (rest < blanks * lowest(unused) + spread ||
          rest > blanks * (width - 1 - lowest(mirrored)) - spread)
        return false;
    }
    frames_[level + 1].unused = unused;
    frames_[level + 1].mirrored = mirrored;
    return true;
  }

  const Route& route_;
  std::vector<Frame> frames_;
  std::array<int, most_walked_ranks> ranks_{};
  std::array<i64, most_walked_ranks> rests_{};
  std::size_t floor_ = 0, depth_ = 0;
};

}  // namespace loshu::search

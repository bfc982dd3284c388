// Makes a random arrangement magic, one line at a time, in time proportional to its cells.
//
// 1. Each diagonal swaps cells with the rest of the square, and is then frozen.
// 2. Each column swaps cells with the pending columns: those not yet repaired. A table from rank to
//    cell finds the partner that would make the column's sum exact.
// 3. Each row swaps cells with the pending rows, but only within a column, so that the columns stay
//    right. One such swap is seldom exact, so a hash table finds two that are exact together.
//
// The last lines have few partners. When one is stuck, a repaired line is made pending again.
//
// The `random` method's squares come from here, and must never change.
#include "search/repair.hpp"

#include "parallel.hpp"

#include <bit>

namespace loshu::search {
namespace {

// One attempt to make an arrangement magic.
class Repair {
 public:
  Repair(Arrangement& square, Random& random, i64& steps)
      : n_(square.order),
        rank_count_(static_cast<i64>(square.rank_count)),
        sum_(square.sum),
        cells_(square.cells),
        is_movable_(square.is_movable),
        random_(random),
        steps_(steps) {}

  bool run(bool with_diagonals) {
    index_cells();
    if (with_diagonals && !(repair_diagonal(0, n_ + 1) && repair_diagonal(n_ - 1, n_ - 1)))
      return false;
    if (!repair_all(lines_of(false), &Repair::repair_column)) return false;
    cell_of_rank_ = {};
    swaps_by_gain_.resize(std::bit_ceil(8 * n_));
    return repair_all(lines_of(true), &Repair::repair_row);
  }

 private:
  static constexpr Rank no_cell = ~Rank{0};

  // All the rows, or all the columns.
  struct Lines {
    u64 random_pending(Random& random) const { return pending[random.below(pending.size())]; }
    void transfer(u64 to, u64 from, i64 amount) {
      excess[to] += amount;
      excess[from] -= amount;
    }

    std::vector<i64> excess;     // each line's sum, less the target
    std::vector<u64> movable;    // how many movable cells each line has
    std::vector<u64> pending{};  // the lines that wait for repair, as a stack
    std::vector<bool> is_pending{};
  };

  // A swap of the cell at (row, col) with the one in the same column of the row being repaired. It
  // would add `gain` to that row's sum.
  struct RowSwap {
    i64 gain = 0;
    Rank row = 0, col = 0;
  };

  // How much `cell` would grow if it were swapped with `other`.
  i64 gain(u64 cell, u64 other) const { return i64{cells_[other]} - cells_[cell]; }

  void index_cells() {
    cell_of_rank_.assign(static_cast<u64>(rank_count_), no_cell);
    for (u64 cell = 0; cell < cells_.size(); ++cell) {
      if (cell % (1 << 16) == 0) check_interrupt();
      if (is_movable_[cell]) cell_of_rank_[cells_[cell]] = static_cast<Rank>(cell);
    }
  }

  // Swaps cells of `line` with cells that `is_partner` accepts, until `excess` is 0. `on_swap` must
  // update `excess`. Failing an exact swap, it takes a random one that leaves the excess small.
  bool swap_until_exact(const std::vector<u64>& line, const i64& excess, u64 tries,
                        auto random_partner, auto is_partner, auto on_swap) {
    for (; excess != 0 && tries > 0 && !line.empty(); --tries) {
      if (++steps_ % (1 << 16) == 0) check_interrupt();
      const u64 cell = line[random_.below(line.size())];
      const i64 wanted = cells_[cell] - excess;
      u64 other =
          wanted >= 0 && wanted < rank_count_ ? cell_of_rank_[static_cast<u64>(wanted)] : no_cell;
      if (other == no_cell || !is_partner(other)) other = random_partner();
      if (!is_partner(other) ||
          std::abs(excess + gain(cell, other)) > std::max(std::abs(excess), rank_count_ / 4))
        continue;
      on_swap(other, gain(cell, other));
      std::swap(cell_of_rank_[cells_[cell]], cell_of_rank_[cells_[other]]);
      std::swap(cells_[cell], cells_[other]);
    }
    return excess == 0;
  }

  std::vector<u64> movable_along(u64 first, u64 stride) const {
    std::vector<u64> cells;
    for (u64 k = 0; k < n_; ++k)
      if (is_movable_[first + k * stride]) cells.push_back(first + k * stride);
    return cells;
  }

  bool repair_diagonal(u64 first, u64 stride) {
    const std::vector<u64> line = movable_along(first, stride);
    i64 excess = -sum_;
    for (u64 k = 0; k < n_; ++k) excess += cells_[first + k * stride];
    for (const u64 cell : line) is_movable_[cell] = false;
    return swap_until_exact(
        line, excess, 4 * static_cast<u64>(rank_count_), [&] { return random_.below(n_ * n_); },
        [&](u64 cell) -> bool { return is_movable_[cell]; },
        [&](u64 /*other*/, i64 amount) { excess += amount; });
  }

  bool repair_column(Lines& columns, u64 col) {
    // About one try in `odds` finds the rank that it needs in a pending column.
    const u64 odds = static_cast<u64>(rank_count_) / columns.movable[columns.pending.front()];
    return swap_until_exact(
        movable_along(col, n_), columns.excess[col], 8 * (odds + n_),
        [&] {
          const u64 row = random_.below(n_);
          return row * n_ + columns.random_pending(random_);
        },
        [&](u64 cell) { return columns.is_pending[cell % n_] && is_movable_[cell]; },
        [&](u64 other, i64 amount) { columns.transfer(col, other % n_, amount); });
  }

  RowSwap& slot_for(i64 amount) {
    return swaps_by_gain_[static_cast<u64>(amount) & (swaps_by_gain_.size() - 1)];
  }

  // Considers the swap in each column between two rows. Returns whether `row` then has its sum.
  bool swap_between_rows(Lines& rows, u64 row, u64 partner) {
    const auto gain_of = [&](const RowSwap& swap) {
      return gain(row * n_ + swap.col, swap.row * n_ + swap.col);
    };
    const auto apply = [&](const RowSwap& swap) {
      rows.transfer(row, swap.row, gain_of(swap));
      std::swap(cells_[row * n_ + swap.col], cells_[swap.row * n_ + swap.col]);
    };
    const auto can_move = [&](const RowSwap& swap) {
      return is_movable_[row * n_ + swap.col] && is_movable_[swap.row * n_ + swap.col];
    };
    const i64& excess = rows.excess[row];
    RowSwap swap{0, static_cast<Rank>(partner), 0}, random_swap;
    for (const u64 random_col = random_.below(n_); swap.col < n_ && excess != 0; ++swap.col) {
      if (!can_move(swap)) continue;
      swap.gain = gain_of(swap);
      const i64 after = excess + swap.gain;
      const RowSwap other = slot_for(-after);
      // The table is never cleared, so the entry may be stale.
      const bool is_match = other.gain == -after && other.col != swap.col &&
                            rows.is_pending[other.row] && can_move(other) &&
                            gain_of(other) == -after;
      if (is_match) apply(other);
      if (is_match || after == 0 ||
          (std::abs(excess) > rank_count_ / 4 && std::abs(after) < std::abs(excess))) {
        apply(swap);
      } else {
        slot_for(swap.gain) = swap;
        if (random_swap.gain == 0 || swap.col <= random_col) random_swap = swap;
      }
    }
    steps_ += static_cast<i64>(n_ / 4 + 1);
    // A random swap changes the excess, which gives every pair of swaps a new chance to be exact.
    if (excess != 0 && random_swap.gain != 0) apply(random_swap);
    return excess == 0;
  }

  bool repair_row(Lines& rows, u64 row) {
    // Two rows have about `shared` possible swaps, and so shared² pairs that might be exact.
    const u64 shared = rows.movable[row] * rows.movable[rows.pending.front()] / n_ + 1;
    const u64 odds = static_cast<u64>(rank_count_) / (shared * shared);
    for (u64 tries = 8 * (odds + 2); tries > 0; --tries) {
      if (tries % 64 == 0) check_interrupt();
      if (swap_between_rows(rows, row, rows.random_pending(random_))) return true;
    }
    return false;
  }

  // The lines with the fewest movable cells are repaired first, while they have the most partners.
  Lines lines_of(bool are_rows) const {
    Lines lines{std::vector<i64>(n_, -sum_), std::vector<u64>(n_)};
    for (u64 i = 0; i < n_; ++i) {
      for (u64 j = 0; j < n_; ++j) {
        lines.excess[are_rows ? i : j] += cells_[i * n_ + j];
        lines.movable[are_rows ? i : j] += is_movable_[i * n_ + j] ? 1 : 0;
      }
    }
    for (u64 line = 0; line < n_; ++line) {
      lines.is_pending.push_back(lines.movable[line] > 0);
      if (lines.is_pending.back()) lines.pending.push_back(line);
    }
    std::ranges::stable_sort(lines.pending, std::greater(),
                             [&](u64 line) { return lines.movable[line]; });
    return lines;
  }

  // The last line needs no repair: the total is right, so it has its sum once the others do.
  bool repair_all(Lines lines, bool (Repair::*repair_line)(Lines&, u64)) {
    std::vector<u64> repaired;
    for (u64 failures = 0; lines.pending.size() > 1;) {
      check_interrupt();
      const u64 line = lines.pending.back();
      lines.pending.pop_back();
      lines.is_pending[line] = false;
      if ((this->*repair_line)(lines, line)) {
        repaired.push_back(line);
        continue;
      }
      if (++failures > std::min<u64>(n_ * n_ * n_ / 128, 256)) return false;
      if (!repaired.empty()) {
        std::swap(repaired[random_.below(repaired.size())], repaired.back());
        lines.pending.push_back(repaired.back());
        repaired.pop_back();
      }
      lines.pending.push_back(line);
      for (const u64 other : lines.pending) lines.is_pending[other] = true;
    }
    return std::ranges::count(lines.excess, 0) == static_cast<i64>(n_);
  }

  u64 n_;
  i64 rank_count_, sum_;
  std::vector<Rank>& cells_;
  std::vector<bool> is_movable_;
  Random& random_;
  i64& steps_;
  std::vector<Rank> cell_of_rank_;
  // A hash table of the swaps seen, with one entry in each slot.
  std::vector<RowSwap> swaps_by_gain_;
};

}  // namespace

bool repair(Arrangement& square, Random& random, i64& steps) {
  steps += static_cast<i64>(square.cells.size() + square.rank_count);
  return Repair(square, random, steps).run(square.with_diagonals);
}

}  // namespace loshu::search

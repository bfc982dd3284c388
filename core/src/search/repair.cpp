// Makes a random arrangement magic, one line at a time, in time proportional to its cells.
//
// 1. Each diagonal exchanges cells with the rest of the square, and then stays as it is.
// 2. Each column exchanges cells with the columns not yet mended. A table from value to place finds
//    the partner that would make its sum exact.
// 3. Each row exchanges cells with the rows not yet mended, but only within a column, so that the
//    columns stay right. One such exchange is seldom exact, so two meet in a hash table.
//
// The last lines have few partners. When one is stuck, a mended line is opened again.
//
// The `random` method's squares come from here, and must never change.
#include "search/repair.hpp"

#include "parallel.hpp"

#include <bit>
#include <numeric>

namespace loshu::search {
namespace {

class Repair {
 public:
  Repair(Arrangement& square, Random& random, i64& steps)
      : n_(square.order),
        span_(static_cast<i64>(square.rank_count)),
        sum_(square.sum),
        cells_(square.cells),
        is_movable_(square.is_movable),
        random_(random),
        steps_(steps) {}

  bool run() {
    index_places();
    if (!mend_diagonal(0, n_ + 1) || !mend_diagonal(n_ - 1, n_ - 1)) return false;
    if (!mend_all(measure(false), &Repair::mend_column)) return false;
    place_of_ = {};
    offers_.resize(std::bit_ceil(8 * n_));
    return mend_all(measure(true), &Repair::mend_row);
  }

 private:
  static constexpr Rank nowhere = ~Rank{0};

  // All the rows, or all the columns.
  struct Lines {
    u64 any_open(Random& random) const { return open[random.below(open.size())]; }
    void move(u64 to, u64 from, i64 amount) { excess[to] += amount, excess[from] -= amount; }

    std::vector<i64> excess;   // over the sum
    std::vector<u64> movable;  // how many cells
    std::vector<u64> open{};   // not yet mended, nor being mended; the next is last
    std::vector<bool> is_open{};
  };

  // An exchange with another row, which would add `gain` to the row being mended.
  struct Offer {
    i64 gain = 0;
    Rank row = 0, col = 0;
  };

  i64 gain(u64 own, u64 other) const { return i64{cells_[other]} - cells_[own]; }

  void index_places() {
    place_of_.assign(static_cast<u64>(span_), nowhere);
    for (u64 cell = 0; cell < cells_.size(); ++cell) {
      if (cell % (1 << 16) == 0) check_interrupt();
      if (is_movable_[cell]) place_of_[cells_[cell]] = static_cast<Rank>(cell);
    }
  }

  // Exchanges cells of `own` with those that `is_partner` accepts, until `excess` is 0. Short of an
  // exact exchange, it takes any that leaves the excess small, and so has new chances.
  bool exchange_until_exact(const std::vector<u64>& own, const i64& excess, u64 tries,
                            auto any_partner, auto is_partner, auto on_exchange) {
    for (; excess != 0 && tries > 0 && !own.empty(); --tries) {
      if (++steps_ % (1 << 16) == 0) check_interrupt();
      const u64 cell = own[random_.below(own.size())];
      const i64 wanted = cells_[cell] - excess;
      u64 other = wanted >= 0 && wanted < span_ ? place_of_[static_cast<u64>(wanted)] : nowhere;
      if (other == nowhere || !is_partner(other)) other = any_partner();
      if (!is_partner(other) ||
          std::abs(excess + gain(cell, other)) > std::max(std::abs(excess), span_ / 4))
        continue;
      on_exchange(other, gain(cell, other));
      std::swap(place_of_[cells_[cell]], place_of_[cells_[other]]);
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

  bool mend_diagonal(u64 first, u64 stride) {
    const std::vector<u64> own = movable_along(first, stride);
    i64 excess = -sum_;
    for (u64 k = 0; k < n_; ++k) excess += cells_[first + k * stride];
    for (const u64 cell : own) is_movable_[cell] = false;
    return exchange_until_exact(
        own, excess, 4 * static_cast<u64>(span_), [&] { return random_.below(n_ * n_); },
        [&](u64 cell) -> bool { return is_movable_[cell]; },
        [&](u64 /*other*/, i64 amount) { excess += amount; });
  }

  bool mend_column(Lines& columns, u64 col) {
    // About one look in so many finds its value in an open column.
    const u64 odds = static_cast<u64>(span_) / columns.movable[columns.open.front()];
    return exchange_until_exact(
        movable_along(col, n_), columns.excess[col], 8 * (odds + n_),
        [&] {
          const u64 row = random_.below(n_);
          return row * n_ + columns.any_open(random_);
        },
        [&](u64 cell) { return columns.is_open[cell % n_] && is_movable_[cell]; },
        [&](u64 other, i64 amount) { columns.move(col, other % n_, amount); });
  }

  Offer& slot_for(i64 amount) { return offers_[static_cast<u64>(amount) & (offers_.size() - 1)]; }

  // Looks at every exchange between two rows. Returns whether the first is then right.
  bool trade(Lines& rows, u64 row, u64 partner) {
    const auto gain_of = [&](const Offer& offer) {
      return gain(row * n_ + offer.col, offer.row * n_ + offer.col);
    };
    const auto accept = [&](const Offer& offer) {
      rows.move(row, offer.row, gain_of(offer));
      std::swap(cells_[row * n_ + offer.col], cells_[offer.row * n_ + offer.col]);
    };
    const auto can_move = [&](const Offer& offer) {
      return is_movable_[row * n_ + offer.col] && is_movable_[offer.row * n_ + offer.col];
    };
    const i64& excess = rows.excess[row];
    Offer offer{0, static_cast<Rank>(partner), 0}, at_random;
    for (const u64 random_col = random_.below(n_); offer.col < n_ && excess != 0; ++offer.col) {
      if (!can_move(offer)) continue;
      offer.gain = gain_of(offer);
      const i64 after = excess + offer.gain;
      const Offer other = slot_for(-after);
      // An offer may be left from before an exchange, or from another row.
      const bool is_match = other.gain == -after && other.col != offer.col &&
                            rows.is_open[other.row] && can_move(other) && gain_of(other) == -after;
      if (is_match) accept(other);
      if (is_match || after == 0 ||
          (std::abs(excess) > span_ / 4 && std::abs(after) < std::abs(excess))) {
        accept(offer);
      } else {
        slot_for(offer.gain) = offer;
        if (at_random.gain == 0 || offer.col <= random_col) at_random = offer;
      }
    }
    steps_ += static_cast<i64>(n_ / 4 + 1);
    // With the excess changed, every pair of offers has a new chance.
    if (excess != 0 && at_random.gain != 0) accept(at_random);
    return excess == 0;
  }

  bool mend_row(Lines& rows, u64 row) {
    // So many exchanges are open to a pair of rows, and their pairs have so many chances.
    const u64 shared = rows.movable[row] * rows.movable[rows.open.front()] / n_ + 1;
    const u64 odds = static_cast<u64>(span_) / (shared * shared);
    for (u64 tries = 8 * (odds + 2); tries > 0; --tries) {
      if (tries % 64 == 0) check_interrupt();
      if (trade(rows, row, rows.any_open(random_))) return true;
    }
    return false;
  }

  // Those with the fewest movable cells are mended first, while they have the most partners.
  Lines measure(bool of_rows) const {
    Lines lines{std::vector<i64>(n_, -sum_), std::vector<u64>(n_)};
    for (u64 i = 0; i < n_; ++i) {
      for (u64 j = 0; j < n_; ++j) {
        lines.excess[of_rows ? i : j] += cells_[i * n_ + j];
        lines.movable[of_rows ? i : j] += is_movable_[i * n_ + j] ? 1 : 0;
      }
    }
    for (u64 line = 0; line < n_; ++line) {
      lines.is_open.push_back(lines.movable[line] > 0);
      if (lines.is_open.back()) lines.open.push_back(line);
    }
    std::ranges::stable_sort(lines.open, std::greater(),
                             [&](u64 line) { return lines.movable[line]; });
    return lines;
  }

  // The last line is right when the others are.
  bool mend_all(Lines lines, bool (Repair::*mend)(Lines&, u64)) {
    std::vector<u64> mended;
    for (u64 setbacks = 0; lines.open.size() > 1;) {
      check_interrupt();
      const u64 line = lines.open.back();
      lines.open.pop_back();
      lines.is_open[line] = false;
      if ((this->*mend)(lines, line)) {
        mended.push_back(line);
        continue;
      }
      if (++setbacks > std::min<u64>(n_ * n_ * n_ / 128, 256)) return false;
      if (!mended.empty()) {
        std::swap(mended[random_.below(mended.size())], mended.back());
        lines.open.push_back(mended.back());
        mended.pop_back();
      }
      lines.open.push_back(line);
      for (const u64 open : lines.open) lines.is_open[open] = true;
    }
    return std::ranges::count(lines.excess, 0) == static_cast<i64>(n_);
  }

  u64 n_;
  i64 span_, sum_;
  std::vector<Rank>& cells_;
  std::vector<bool> is_movable_;
  Random& random_;
  i64& steps_;
  std::vector<Rank> place_of_;
  std::vector<Offer> offers_;
};

}  // namespace

bool repair(Arrangement& square, Random& random, i64& steps) {
  steps += static_cast<i64>(square.cells.size() + square.rank_count);
  return Repair(square, random, steps).run();
}

}  // namespace loshu::search

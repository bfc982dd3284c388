// A normal magic rectangle with odd sides, by a seeded search. Stored results hold its digests, so
// neither its steps nor its random numbers may change.
//
// With m rows and n >= m columns, column j holds n a + B(a, j) + 1 for each a below m. Every B(a,
// .) is a permutation, and they add up alike in every column. So the columns are right in any
// order, and the rows are put right in turn, by exchanges within the columns.
#pragma once

#include <loshu/tile.hpp>

#include <functional>
#include <vector>

namespace loshu {

class OddRectangle {
 public:
  using OnProgress = std::function<void(u64 done, u64 total)>;

  // Writes it to the tile, which is all of it. The search takes 4 bytes a cell besides.
  static void build(Tile whole, u64 seed, const OnProgress& on_progress) {
    OddRectangle search(whole, seed, on_progress);
    search.deal();
    while (!search.balance_rows()) search.deal();
  }

 private:
  OddRectangle(Tile whole, u64 seed, const OnProgress& on_progress)
      : whole_(whole),
        m_(std::min(whole.rows, whole.cols)),
        n_(std::max(whole.rows, whole.cols)),
        state_(seed),
        on_progress_(on_progress),
        rows_(m_ * n_) {}

  // A tall rectangle is built as its transpose.
  u64& cell(u64 i, u64 j) const { return whole_.rows == m_ ? whole_.at(i, j) : whole_.at(j, i); }
  // The row that holds column j's value with this a.
  std::uint32_t& row_of(u64 a, u64 j) { return rows_[j * m_ + a]; }

  u64 value(u64 a, u64 j) const {
    const u64 h = n_ / 2, second = (j + h) % n_;
    const u64 b = a == 1                 ? second
                  : a == 2               ? 3 * h - j - second
                  : a == 0 || a % 2 == 1 ? j
                                         : n_ - 1 - j;
    return n_ * a + b + 1;
  }

  // By SplitMix64.
  u64 random_below(u64 count) {
    u64 x = state_ += 0x9e37'79b9'7f4a'7c15;
    x = (x ^ (x >> 30)) * 0xbf58'476d'1ce4'e5b9;
    x = (x ^ (x >> 27)) * 0x94d0'49bb'1331'11eb;
    return (x ^ (x >> 31)) % count;
  }

  void exchange(u64 i, u64 other, u64 j) {
    std::swap(cell(i, j), cell(other, j));
    for (const u64 row : {i, other})
      row_of((cell(row, j) - 1) / n_, j) = static_cast<std::uint32_t>(row);
  }

  // Fills each column, in a random order.
  void deal() {
    for (u64 j = 0; j < n_; ++j) {
      for (u64 a = 0; a < m_; ++a) {
        cell(a, j) = value(a, j);
        exchange(a, random_below(a + 1), j);
      }
      if (j % 1024 == 0) on_progress_(0, m_);
    }
  }

  // Returns false if it gives up.
  bool balance(u64 i) {
    const auto count = static_cast<i64>(m_ * n_);
    i64 excess = 0;
    for (u64 j = 0; j < n_; ++j) excess += static_cast<i64>(cell(i, j)) - (count + 1) / 2;
    for (u64 tries = 0; excess != 0 && tries < 50 * m_ * n_; ++tries) {
      if (tries % (1 << 20) == 0) on_progress_(i, m_);
      const u64 j = random_below(n_);
      // The value that would put the row right may be lower in this column. If not, any will do.
      const u64 wanted = cell(i, j) - static_cast<u64>(excess), a = (wanted - 1) / n_;
      const bool is_below = a < m_ && value(a, j) == wanted && row_of(a, j) > i;
      const u64 other = is_below ? row_of(a, j) : i + 1 + random_below(m_ - 1 - i);
      const i64 after = excess + static_cast<i64>(cell(other, j) - cell(i, j));
      if (std::abs(after) > std::max(std::abs(excess), count)) continue;
      exchange(i, other, j);
      excess = after;
    }
    return excess == 0;
  }

  // The last row is right once the others are.
  bool balance_rows() {
    for (u64 i = 0; i + 1 < m_; ++i)
      if (!balance(i)) return false;
    return true;
  }

  Tile whole_;
  u64 m_, n_, state_;
  const OnProgress& on_progress_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace loshu

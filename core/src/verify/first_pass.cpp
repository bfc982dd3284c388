#include "verify/first_pass.hpp"

#include "parallel.hpp"
#include "scan/digest.hpp"

#include <bit>
#include <mutex>

namespace loshu {
namespace {

// The digest keys and running sums for the rows, or the columns, of one block.
struct BlockLines {
  template <class Key>
  BlockLines(u64 first_line, u64 count, Key key_of)
      : first(first_line), size(count), words(3 * count) {
    for (u64 i = 0; i < count; ++i) keys()[i] = key_of(first + i);
  }

  LineArrays for_tile(u64 line) { return {keys() + (line - first), tile_sums()}; }

  void add_tile(u64 line, u64 count) {
    u64* sums = narrow_sums() + (line - first);
    const u64* added = tile_sums();
    for (u64 i = 0; i < count; ++i) sums[i] += added[i];
  }

  void add_to(std::vector<Wide>& totals) {
    for (u64 i = 0; i < size; ++i) totals[first + i] += narrow_sums()[i];
    for (u64 i = 0; i < wide_sums.size(); ++i) totals[first + i] += wide_sums[i];
  }

  // One allocation holds all three, which matters when the square is tiny.
  u64* keys() { return words.data(); }
  u64* tile_sums() { return keys() + size; }
  u64* narrow_sums() { return tile_sums() + size; }

  u64 first, size;
  std::vector<u64> words;
  std::vector<Wide> wide_sums;  // empty until they are needed
};

// Sums are kept by block, so a thread's memory does not grow with the order.
class BlockTotals {
 public:
  BlockTotals(const Square& square, Aspect frenicle, Rect block, const LineProbes& empty_probes)
      : square_(square),
        keys_{square.order(), frenicle},
        rows_(block.row, block.rows, [&](u64 i) { return keys_.of_row(i); }),
        cols_(block.col, block.cols, [&](u64 j) { return keys_.of_col(j); }) {
    part_.probes = empty_probes;
  }

  void add(Tile tile, NormalityCheck* normality, unsigned thread_index) {
    add_diagonals(tile);
    const LineArrays rows = rows_.for_tile(tile.row), cols = cols_.for_tile(tile.col);
    const auto digest = normality != nullptr ? normality->scan(tile, rows, cols, thread_index)
                                             : active_kernels()->scan_tile(
                                                   tile, square_.cell_count(), rows, cols, {});
    if (digest && square_.cell_count() <= ~u64{0} / block_cols) {
      rows_.add_tile(tile.row, tile.rows);
      cols_.add_tile(tile.col, tile.cols);
      part_.digest_sum += *digest;
    } else {
      add_wide(tile);
    }
    part_.in_range &= digest.has_value();
    part_.probes.add(tile);
  }

  void add_to(FirstPassTotals& total) {
    rows_.add_to(total.sums.rows);
    cols_.add_to(total.sums.cols);
    total.sums.diagonal += part_.sums.diagonal;
    total.sums.antidiagonal += part_.sums.antidiagonal;
    total.digest_sum += part_.digest_sum;
    total.in_range &= part_.in_range;
    total.probes.add(part_.probes);
  }

 private:
  // For tiles whose sums may not fit in 64 bits.
  void add_wide(Tile tile) {
    rows_.wide_sums.resize(rows_.size);
    cols_.wide_sums.resize(cols_.size);
    for (u64 i = tile.row; i < tile.row + tile.rows; ++i) {
      for (u64 j = tile.col; j < tile.col + tile.cols; ++j) {
        const Wide value = square_.value_of(tile.at(i, j));
        rows_.wide_sums[i - rows_.first] += value;
        cols_.wide_sums[j - cols_.first] += value;
      }
    }
    part_.digest_sum += digest_sum(tile, keys_);
  }

  void add_diagonals(Tile tile) {
    const u64 n = square_.order(), bottom = tile.row + tile.rows, right = tile.col + tile.cols;
    for (u64 i = std::max(tile.row, tile.col); i < std::min(bottom, right); ++i)
      part_.sums.diagonal += square_.value_of(tile.at(i, i));
    for (u64 i = std::max(tile.row, n - right); i < std::min(bottom, n - tile.col); ++i)
      part_.sums.antidiagonal += square_.value_of(tile.at(i, n - 1 - i));
  }

  const Square& square_;
  DigestKeys keys_;
  BlockLines rows_, cols_;
  FirstPassTotals part_;
};

// Neighbouring blocks have values in the same stripes of the bitmap, and so may blocks that are any
// fixed step apart. So threads take them in a shuffled order. Each round is a permutation of the
// numbers below a power of two, and is repeated until it gives a block's number.
u64 shuffled_index(u64 index, u64 count) {
  constexpr u64 odd = 0x9e37'79b9'7f4a'7c15;
  const u64 mask = std::bit_ceil(count) - 1, half = std::bit_width(mask) / 2 + 1;
  do {
    index = index * odd & mask;
    index = (index ^ index >> half) * odd & mask;
  } while (index >= count);
  return index;
}

}  // namespace

FirstPassTotals run_first_pass(const Square& square, Aspect frenicle, NormalityCheck* normality,
                               unsigned threads, const VerifyOptions& options, Properties probed) {
  const LineProbes empty_probes(square, probed);
  FirstPassTotals total;
  total.probes = empty_probes;
  total.sums.rows.resize(square.order());
  total.sums.cols.resize(square.order());
  std::mutex merging;
  const u64 count = block_count(square.whole());
  all_tasks(count, threads, [&](u64 index, unsigned thread_index) {
    const Rect block = block_of(square.whole(), shuffled_index(index, count));
    BlockTotals part(square, frenicle, block, empty_probes);
    TileBuffer buffer;
    all_pieces(block, options.tile_rows, options.tile_cols, [&](Rect at) {
      part.add(buffer.view(square, at), normality, thread_index);
      return true;
    });
    const std::lock_guard lock(merging);
    part.add_to(total);
    return true;
  });
  return total;
}

}  // namespace loshu

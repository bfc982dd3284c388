#include "verify/first_pass.hpp"

#include "parallel.hpp"
#include "properties/lines_in_space.hpp"
#include "scan/digest.hpp"
#include "verify/pillars.hpp"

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

  void add_to(Wide* totals) {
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

// The totals of one layer of a block. Sums are kept by block, so a thread's memory does not grow
// with the order. They have 64 bits for tiles whose values are in range, and 128 bits for others.
class BlockTotals {
 public:
  BlockTotals(const Square& square, Orientation orientation, Rect block,
              const LineProbes& empty_probes)
      : square_(square),
        keys_{square.shape(), orientation},
        rows_(block.row, block.rows, [&](u64 i) { return keys_.of_row(i); }),
        cols_(block.col, block.cols, [&](u64 j) { return keys_.of_col(j); }) {
    part_.probes = empty_probes;
  }

  // Returns whether the tile's sums fit in 64 bits.
  bool add(Tile tile, NormalityCheck* normality, unsigned thread_index) {
    if (square_.shape().is_square()) add_diagonals(tile);
    const LineArrays rows = rows_.for_tile(tile.row), cols = cols_.for_tile(tile.col);
    const auto digest = normality != nullptr ? normality->scan(tile, rows, cols, thread_index)
                                             : active_kernels()->scan_tile(
                                                   tile, square_.cell_count(), rows, cols, {});
    const bool is_narrow = digest && square_.cell_count() <= ~u64{0} / block_cols;
    if (is_narrow) {
      rows_.add_tile(tile.row, tile.rows);
      cols_.add_tile(tile.col, tile.cols);
      part_.digest_sum += *digest;
    } else {
      add_wide(tile);
    }
    part_.in_range &= digest.has_value();
    part_.probes.add(tile);
    return is_narrow;
  }

  void add_to(FirstPassTotals& total, u64 layer) {
    rows_.add_to(total.sums.rows.data());
    cols_.add_to(&total.sums.cols[layer * square_.order()]);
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

FirstPassTotals run_first_pass(const Square& square, Orientation orientation,
                               NormalityCheck* normality, unsigned threads,
                               const VerifyOptions& options, Properties probed) {
  const Shape shape = square.shape();
  const LineProbes empty_probes(square, probed);
  const std::vector<SpaceLine> watched = watched_lines(shape);
  FirstPassTotals total;
  total.probes = empty_probes;
  total.watched_sums.resize(watched.size());
  total.sums.rows.resize(shape.sheet().rows);
  total.sums.cols.resize(shape.layers() * shape.side());
  for (unsigned axis = 2; axis < shape.dimensions(); ++axis)
    total.sums.pillars.emplace_back(shape.sheet().rows);
  std::mutex merging;
  const auto add_watched = [&](std::size_t line, u64 bits) {
    const std::lock_guard lock(merging);
    total.watched_sums[line] += square.value_of(bits);
  };

  const LayeredBlocks blocks(shape);
  all_tasks(blocks.count(), threads, [&](u64 index, unsigned thread_index) {
    const LayeredBlocks::Block block = blocks[shuffled_index(index, blocks.count())];
    std::optional<PillarSums> pillars;
    if (shape.dimensions() > 2) pillars.emplace(square, block.area);
    TileBuffer buffer;
    for (u64 layer = block.first_layer; layer < block.first_layer + block.layers; ++layer) {
      Rect area = block.area;
      area.row += layer * shape.layer_rows();
      BlockTotals part(square, orientation, area, empty_probes);
      all_pieces(area, options.tile_rows, options.tile_cols, [&](Rect at) {
        const Tile tile = buffer.view(square, at);
        const bool is_narrow = part.add(tile, normality, thread_index);
        if (pillars) pillars->add(tile, is_narrow);
        if (!watched.empty()) for_each_cell_on(watched, shape, tile, std::cref(add_watched));
        return true;
      });
      const std::lock_guard lock(merging);
      part.add_to(total, layer);
    }
    if (!pillars) return true;
    const std::lock_guard lock(merging);
    pillars->add_to(total.sums, block.first_layer);
    return true;
  });
  const auto long_diagonals = std::span(total.watched_sums).first(long_diagonal_count(shape));
  total.sums.long_diagonals.assign(long_diagonals.begin(), long_diagonals.end());
  return total;
}

}  // namespace loshu

#include <loshu/internal/picture.hpp>

#include "scan/digest.hpp"

namespace loshu {
namespace {

constexpr u64 not_yet_read = 0xffff'ffff'5a3c'690f;  // above every cell of every normal square

// Rows or columns, cut into `count` equal runs.
struct Runs {
  // Within the run or its neighbours, and likelier the nearer. Keeping to the run itself would
  // still let a period just under two runs beat against them; this damps any to under a tenth.
  u64 pick(u64 run, u64 chance) const {
    if (lines == count) return run;
    constexpr i64 one_run = i64{1} << 32;
    const i64 end = static_cast<i64>(count) * one_run;
    i64 place =
        static_cast<i64>((run << 32) + (chance >> 32) + 2 * (chance & 0xffff'ffff)) - one_run;
    if (place < 0) place = -1 - place;
    if (place >= end) place = 2 * end - 1 - place;
    return static_cast<u64>(Wide{place} * lines >> 32) / count;
  }

  // The runs that may pick one of `length` lines from `first`: the first, and the one after the
  // last.
  std::pair<u64, u64> near(u64 first, u64 length) const {
    if (lines == count) return {first, first + length};
    return {std::max<u64>(first * count / lines, 1) - 1,
            std::min((first + length) * count / lines + 2, count)};
  }

  u64 lines, count;
};

std::pair<u64, u64> cell_taken(Runs rows, Runs cols, u64 r, u64 c) {
  const u64 index = 2 * (r * cols.count + c);
  return {rows.pick(r, split_mix(index + 1)), cols.pick(c, split_mix(index + 2))};
}

}  // namespace

Sample sample_of(const Square& square, Rect area, u64 largest_side) {
  const Runs rows{area.rows, std::min(area.rows, largest_side)},
      cols{area.cols, std::min(area.cols, largest_side)};
  Sample sample{square.order(), rows.count, cols.count, {}};
  TileBuffer buffer;
  const u64 length = rows.count == area.rows && cols.count == area.cols ? area.cols : 1;
  for (u64 r = 0; r < rows.count; ++r) {
    for (u64 c = 0; c < cols.count; c += length) {
      const auto [i, j] = cell_taken(rows, cols, r, c);
      const Tile tile = buffer.read(square, {area.row + i, area.col + j, 1, length});
      sample.cells.insert(sample.cells.end(), tile.cells, tile.cells + length);
    }
  }
  return sample;
}

Sampler::Sampler(const Square& square, u64 largest_side)
    : Square(square.order(), square.is_signed()),
      square_(square),
      side_(std::min(square.order(), largest_side)),
      cells_(side_ * side_) {
  for (auto& cell : cells_) cell.store(not_yet_read, std::memory_order_relaxed);
  const Runs runs{order(), side_};
  places_.reserve(cells_.size());
  for (u64 r = 0; r < side_; ++r)
    for (u64 c = 0; c < side_; ++c) places_.push_back(cell_taken(runs, runs, r, c));
}

void Sampler::fill(Tile tile) const {
  square_.fill(tile);
  if (side_ == 0 || tile.empty()) return;
  const Runs runs{order(), side_};
  const auto [top, bottom] = runs.near(tile.row, tile.rows);
  const auto [left, right] = runs.near(tile.col, tile.cols);
  for (u64 r = top; r < bottom; ++r) {
    for (u64 c = left; c < right; ++c) {
      const auto [i, j] = places_[r * side_ + c];
      std::atomic<u64>& kept = cells_[r * side_ + c];
      if (i - tile.row < tile.rows && j - tile.col < tile.cols &&
          kept.load(std::memory_order_relaxed) == not_yet_read)
        kept.store(tile.line(i - tile.row)[j - tile.col], std::memory_order_relaxed);
    }
  }
}

}  // namespace loshu

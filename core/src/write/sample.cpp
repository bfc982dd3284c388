#include <loshu/picture.hpp>

#include "verify/digest.hpp"

namespace loshu {
namespace {

constexpr u64 not_yet_read = 0xffff'ffff'5a3c'690f;  // above every cell of every normal square

// Rows or columns, cut into runs of nearly equal length.
struct Runs {
  u64 lines, count;

  u64 start_of(u64 run) const { return lines == count ? run : run * lines / count; }
  u64 holding(u64 line) const { return lines == count ? line : ((line + 1) * count - 1) / lines; }
  u64 pick(u64 run, std::uint32_t chance) const {
    const u64 start = start_of(run);
    return start + ((start_of(run + 1) - start) * chance >> 32);
  }
};

std::pair<u64, u64> cell_taken(Runs rows, Runs cols, u64 r, u64 c) {
  const u64 chance = split_mix(r * cols.count + c + 1);
  return {rows.pick(r, static_cast<std::uint32_t>(chance >> 32)),
          cols.pick(c, static_cast<std::uint32_t>(chance))};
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
}

void Sampler::fill(Tile tile) const {
  square_.fill(tile);
  if (side_ == 0 || tile.empty()) return;
  const Runs runs{order(), side_};
  const u64 bottom = runs.holding(tile.row + tile.rows - 1), left = runs.holding(tile.col),
            right = runs.holding(tile.col + tile.cols - 1);
  for (u64 r = runs.holding(tile.row); r <= bottom; ++r) {
    for (u64 c = left; c <= right; ++c) {
      std::atomic<u64>& kept = cells_[r * side_ + c];
      if (kept.load(std::memory_order_relaxed) != not_yet_read) continue;
      const auto [i, j] = cell_taken(runs, runs, r, c);
      if (i - tile.row < tile.rows && j - tile.col < tile.cols)
        kept.store(tile.line(i - tile.row)[j - tile.col], std::memory_order_relaxed);
    }
  }
}

}  // namespace loshu

#include <loshu/internal/picture.hpp>

#include "scan/digest.hpp"

namespace loshu {
namespace {

constexpr u64 not_yet_read = 0xffff'ffff'5a3c'690f;  // above every cell of every normal square

// Rows or columns, cut into `count` equal runs.
struct Runs {
  // A random line of the run or its neighbours, the nearer the likelier. Keeping to the run itself
  // would still alias a period of just under two runs. This damps any alias to under a tenth.
  u64 pick(u64 run, u64 random_bits) const {
    if (lines == count) return run;
    constexpr i64 one_run = i64{1} << 32;
    const i64 end = static_cast<i64>(count) * one_run;
    i64 place =
        static_cast<i64>((run << 32) + (random_bits >> 32) + 2 * (random_bits & 0xffff'ffff)) -
        one_run;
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

Place sampled_place(Runs rows, Runs cols, u64 r, u64 c) {
  const u64 index = 2 * (r * cols.count + c);
  return {rows.pick(r, split_mix(index + 1)), cols.pick(c, split_mix(index + 2))};
}

}  // namespace

Sample Sample::plan(Shape shape, u64 largest_side) {
  const u64 room = std::min(largest_side * largest_side, shape.cell_count());
  const bool is_halved = shape.dimensions() > 2 && room < shape.cell_count();  // for four layers
  const u64 side = is_halved ? largest_side / 2 : largest_side;
  const u64 rows = std::min(shape.layer_rows(), side), cols = std::min(shape.side(), side);
  const u64 layers = room == 0 ? 0 : std::min(shape.layers(), room / (rows * cols));
  return {shape, rows, cols, std::vector<u64>(layers * rows * cols)};
}

// The layers are laid out about as wide as tall. A row of a hypercube's holds whole cubes.
u64 Sample::layers_across() const {
  constexpr u64 max_in_one_line = 3;
  const u64 count = layers(), step = is_whole() && shape.dimensions() > 3 ? shape.side() : 1;
  if (count <= max_in_one_line) return count;
  u64 across = step;
  while (across * across < count) across = step > 1 ? across * step : across + 1;
  return across;
}

Place Sample::place_of(u64 index) const {
  const u64 layer = index / (rows * cols), across = layers_across();
  return {layer / across * (rows + 1) + index / cols % rows,
          layer % across * (cols + 1) + index % cols};
}

std::optional<u64> Sample::index_at(u64 y, u64 x) const {
  if (y >= height() || x >= width()) return std::nullopt;
  const u64 layer = y / (rows + 1) * layers_across() + x / (cols + 1), r = y % (rows + 1),
            c = x % (cols + 1);
  if (layer >= layers() || r == rows || c == cols) return std::nullopt;
  return (layer * rows + r) * cols + c;
}

Sample sample_of(const Square& square, std::optional<Rect> window, u64 largest_side) {
  const Shape shape = square.shape();
  const Rect area = window.value_or(Rect{0, 0, shape.layer_rows(), shape.side()});
  Sample sample =
      Sample::plan(window ? Shape::rectangle(area.rows, area.cols) : shape, largest_side);
  const Runs rows{area.rows, sample.rows}, cols{area.cols, sample.cols};
  TileBuffer buffer;
  const u64 length = rows.count == area.rows && cols.count == area.cols ? area.cols : 1;
  for (u64 k = 0; k < sample.cells.size(); k += length) {
    const u64 r = k / cols.count, top = area.row + r / rows.count * shape.layer_rows();
    const auto [i, j] = sampled_place(rows, cols, r % rows.count, k % cols.count);
    std::copy_n(buffer.read(square, {top + i, area.col + j, 1, length}).cells, length,
                &sample.cells[k]);
  }
  return sample;
}

Sampler::Sampler(const Square& square, u64 largest_side)
    : Sampler(square, Sample::plan(square.shape(), largest_side)) {}

Sampler::Sampler(const Square& square, const Sample& plan)
    : Square(square.shape(), square.is_signed()),
      square_(square),
      rows_(plan.rows),
      cols_(plan.cols),
      cells_(plan.cells.size()) {
  for (auto& cell : cells_) cell.store(not_yet_read, std::memory_order_relaxed);
  const Runs rows{shape().layer_rows(), rows_}, cols{order(), cols_};
  places_.reserve(rows_ * cols_);
  for (u64 r = 0; r < rows_; ++r)
    for (u64 c = 0; c < cols_; ++c) places_.push_back(sampled_place(rows, cols, r, c));
}

void Sampler::fill(Tile tile) const {
  square_.fill(tile);
  if (cells_.empty() || tile.empty()) return;
  const Runs rows{shape().layer_rows(), rows_}, cols{order(), cols_};
  tile.for_each_layer(rows.lines, [&](Tile in_sheet, u64 layer) {
    if (layer * places_.size() >= cells_.size()) return;
    const Tile part = in_sheet.moved_to(in_sheet.row % rows.lines, in_sheet.col);
    const auto [top, bottom] = rows.near(part.row, part.rows);
    const auto [left, right] = cols.near(part.col, part.cols);
    for (u64 r = top; r < bottom; ++r) {
      for (u64 c = left; c < right; ++c) {
        const auto [i, j] = places_[r * cols_ + c];
        std::atomic<u64>& kept = cells_[(layer * rows_ + r) * cols_ + c];
        if (i - part.row < part.rows && j - part.col < part.cols &&
            kept.load(std::memory_order_relaxed) == not_yet_read)
          kept.store(part.at(i, j), std::memory_order_relaxed);
      }
    }
  });
}

}  // namespace loshu

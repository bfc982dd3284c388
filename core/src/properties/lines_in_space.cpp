#include "properties/lines_in_space.hpp"

namespace loshu {
namespace {

// It starts at `level` on each axis that it does not move along.
SpaceLine unbroken_line(const SpaceLine::Step& step, Shape shape, u64 level) {
  SpaceLine line{{}, step};
  for (unsigned axis = 0; axis < shape.dimensions(); ++axis)
    line.start[axis] = step[axis] == 0 ? level : step[axis] < 0 ? shape.side() - 1 : 0;
  return line;
}

}  // namespace

bool SpaceLine::is_unbroken(u64 n) const {
  for (unsigned axis = 0; axis < max_dimensions; ++axis)
    if (step[axis] != 0 && start[axis] != (step[axis] < 0 ? n - 1 : 0)) return false;
  return true;
}

std::vector<SpaceLine> watched_lines(Shape shape) {
  const unsigned last = shape.dimensions() - 1;
  std::vector<SpaceLine> lines;
  for (u64 backwards = 0; backwards < long_diagonal_count(shape); ++backwards) {
    SpaceLine::Step step{};
    for (unsigned axis = 0; axis <= last; ++axis)
      step[axis] = (backwards >> (last - axis) & 1) != 0 ? -1 : 1;
    lines.push_back(unbroken_line(step, shape, 0));
  }
  if (shape.kind() != LOSHU_CUBES || shape.side() < 3) return lines;
  for (const SpaceLine::Step& step : diagonal_steps)
    for (const u64 level : {0, 1}) lines.push_back(unbroken_line(step, shape, level));
  for (const SpaceLine::Step& step : triagonal_steps)
    for (const Coordinates& start : {Coordinates{0, 0, 1}, Coordinates{0, 1, 0}})
      lines.push_back({start, step});
  return lines;
}

void for_each_cell_on(std::span<const SpaceLine> lines, Shape shape, Tile tile,
                      const std::function<void(std::size_t, u64)>& visit) {
  const u64 n = shape.side();
  const unsigned row_axis = shape.dimensions() - 2;
  const Coordinates corner = shape.coordinates(tile.row, tile.col);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const SpaceLine& line = lines[index];
    // A line that leaves its layer has one cell in each. Any other has one in each row.
    const bool leaves = line.step[0] != 0;
    const u64 first = corner[leaves ? 0 : row_axis];
    for (u64 steps = first; steps < first + (leaves ? 1 : tile.rows); ++steps) {
      unsigned axis = 0;
      while (axis < row_axis && line.coordinate(axis, steps, n) == corner[axis]) ++axis;
      if (axis < row_axis) break;
      const u64 r = line.coordinate(row_axis, steps, n) - corner[row_axis],
                c = line.coordinate(row_axis + 1, steps, n) - tile.col;
      if (r < tile.rows && c < tile.cols) visit(index, tile.line(r)[c]);
    }
  }
}

}  // namespace loshu

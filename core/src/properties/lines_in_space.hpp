// Lines of a cube or a hypercube that run along no axis.
#pragma once

#include <loshu/shape.hpp>

#include <functional>
#include <span>
#include <vector>

namespace loshu {

// n cells: `start`, and each that is one more step on. It wraps round the edges.
struct SpaceLine {
  // -1, 0 or 1 for each axis. The first that is not 0 is 1.
  using Step = std::array<int, max_dimensions>;

  u64 coordinate(unsigned axis, u64 steps, u64 n) const {
    const u64 moved = start[axis] + (step[axis] < 0 ? n - steps : step[axis] > 0 ? steps : 0);
    return moved >= n ? moved - n : moved;
  }
  // Whether it crosses no edge.
  bool is_unbroken(u64 n) const;

  Coordinates start{};  // 0 on the first axis that it moves along
  Step step{};
};

// Of a cube's lines: those within a slice, and those that move along all three axes.
inline constexpr std::array<SpaceLine::Step, 6> diagonal_steps{
    {{0, 1, 1}, {0, 1, -1}, {1, 0, 1}, {1, 0, -1}, {1, 1, 0}, {1, -1, 0}}};
inline constexpr std::array<SpaceLine::Step, 4> triagonal_steps{
    {{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}}};

// The lines that the first pass sums. First come the long diagonals, from corner to opposite
// corner. A cube has a few more, which rule out a property of most cubes. In two dimensions there
// are none.
std::vector<SpaceLine> watched_lines(Shape shape);
inline u64 long_diagonal_count(Shape shape) {
  return shape.dimensions() > 2 ? u64{1} << (shape.dimensions() - 1) : 0;
}

// Calls visit(line's index, cell) for each cell on one of the lines. The tile lies in one layer.
void for_each_cell_on(std::span<const SpaceLine> lines, Shape shape, Tile tile,
                      const std::function<void(std::size_t, u64)>& visit);

}  // namespace loshu

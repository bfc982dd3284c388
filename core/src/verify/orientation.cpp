#include "verify/orientation.hpp"

#include <optional>

namespace loshu {
namespace {

// The value at a corner, or one step from it along an axis.
Wide value_near(const Square& square, unsigned flips, std::optional<unsigned> moved = {}) {
  const Shape shape = square.shape();
  Coordinates at{};
  for (unsigned axis = 0; axis < shape.dimensions(); ++axis) {
    const u64 last = shape.extent(axis) - 1, depth = axis == moved ? std::min<u64>(last, 1) : 0;
    at[axis] = (flips >> axis & 1) != 0 ? last - depth : depth;
  }
  return square.value_of(square.cell(shape.row_of(at), at[shape.dimensions() - 1]));
}

}  // namespace

std::vector<Orientation> least_orientations(const Square& square, u64 max_count) {
  const unsigned dimensions = square.shape().dimensions();
  std::vector<Wide> corners(std::size_t{1} << dimensions);
  for (unsigned flips = 0; flips < corners.size(); ++flips)
    corners[flips] = value_near(square, flips);
  const Wide least_corner = std::ranges::min(corners);

  using Neighbours = std::vector<std::pair<u64, Wide>>;  // each axis's extent, and value
  Neighbours least;
  std::vector<Orientation> found;
  for (unsigned flips = 0; flips < corners.size(); ++flips) {
    if (corners[flips] != least_corner) continue;
    Neighbours neighbours;
    for (unsigned axis = 0; axis < dimensions; ++axis)
      neighbours.emplace_back(square.shape().extent(axis), value_near(square, flips, axis));
    Neighbours sorted = neighbours;
    std::ranges::sort(sorted);
    if (found.empty() || sorted < least) {
      least = sorted;
      found.clear();
    }
    Orientation tried(flips);
    const std::span places(tried.places.data(), dimensions);
    const auto fits = [&](std::uint8_t place, const auto& neighbour) {
      return least[dimensions - 1 - place] == neighbour;
    };
    for (bool more = sorted == least; more && found.size() < max_count;
         more = std::next_permutation(places.begin(), places.end()))
      if (std::ranges::equal(places, neighbours, fits)) found.push_back(tried);
  }
  return found;
}

std::vector<Orientation> least_orientations(const Corners& corners) {
  const unsigned first = corners.least().number();
  std::vector<Orientation> found;
  for (unsigned number = first; number < aspect_count; ++number)
    if (corners.openings[number] == corners.openings[first])
      found.emplace_back(Aspect::numbered(number));
  return found;
}

}  // namespace loshu

#include <loshu/aspect.hpp>

#include <utility>

namespace loshu {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, aspect_count> aspect_names{{
    {"identity", "as it is"},
    {"flip-top-bottom", "flipped top to bottom"},
    {"flip-left-right", "mirrored left to right"},
    {"rotate-180", "rotated 180°"},
    {"transpose", "transposed"},
    {"rotate-90", "rotated 90° clockwise"},
    {"rotate-270", "rotated 90° anticlockwise"},
    {"anti-transpose", "reflected in the antidiagonal"},
}};

}  // namespace

std::string_view Aspect::name() const { return aspect_names.at(number()).first; }
std::string_view Aspect::phrase() const { return aspect_names.at(number()).second; }

// The rank of the permutation, in dictionary order, counts for more than the flips.
unsigned Orientation::number(unsigned dimensions) const {
  unsigned rank = 0;
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    rank *= dimensions - axis;
    for (unsigned later = axis + 1; later < dimensions; ++later)
      rank += places[later] < places[axis] ? 1 : 0;
  }
  return (rank << dimensions) + flips;
}

Aspect aspect_between(Aspect of_a, Aspect of_b) {
  // A place on no axis of symmetry tells all eight apart.
  constexpr Place place{0, 1};
  constexpr u64 order = 4;
  unsigned number = 0;
  while (Aspect::numbered(number).source(of_b.source(place, order), order) !=
         of_a.source(place, order))
    ++number;
  return Aspect::numbered(number);
}

void AspectView::fill(Tile tile) const {
  const u64 n = order();
  const Place a = aspect_.source({tile.row, tile.col}, n);
  const Place b = aspect_.source({tile.row + tile.rows - 1, tile.col + tile.cols - 1}, n);
  const Rect from{std::min(a.row, b.row), std::min(a.col, b.col),
                  aspect_.transpose ? tile.cols : tile.rows,
                  aspect_.transpose ? tile.rows : tile.cols};
  TileBuffer buffer;
  const Tile original = buffer.view(original_, from);
  tile.set_each([original, n, aspect = aspect_](u64 i, u64 j) {
    const Place at = aspect.source({i, j}, n);
    return original.at(at.row, at.col);
  });
}

std::array<Place, 3> Corners::places(Aspect aspect, u64 order) {
  const u64 next = order > 1 ? 1 : 0;
  return {aspect.source({0, 0}, order), aspect.source({0, next}, order),
          aspect.source({next, 0}, order)};
}

Corners::Corners(const Square& square) {
  const u64 n = square.order(), side = std::min<u64>(n, 2);
  TileBuffer buffer;
  for (unsigned corner = 0; corner < aspect_count / 2; ++corner) {
    const Aspect flip = Aspect::numbered(corner);
    const Tile tile = buffer.view(
        square, {flip.flip_rows ? n - side : 0, flip.flip_cols ? n - side : 0, side, side});
    const auto value = [&](Place at) { return square.value_of(tile.at(at.row, at.col)); };
    const auto [tip, beside, below] = places(flip, n);
    openings[corner] = {value(tip), value(beside), value(below)};
    openings[corner + aspect_count / 2] = {value(tip), value(below), value(beside)};
  }
}

Aspect Corners::least() const {
  const auto index = std::min_element(openings.begin(), openings.end()) - openings.begin();
  return Aspect::numbered(static_cast<unsigned>(index));
}

}  // namespace loshu

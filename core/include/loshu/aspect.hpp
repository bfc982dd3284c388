// The eight rotations and reflections of a square, and those of other shapes.
#pragma once

#include <loshu/square.hpp>

#include <array>
#include <string_view>

namespace loshu {

struct Place {
  u64 row = 0, col = 0;
  bool operator==(const Place&) const = default;
};

// Flip, then transpose.
struct Aspect {
  bool flip_rows = false, flip_cols = false, transpose = false;

  static constexpr Aspect numbered(unsigned n) {
    return {(n & 1) != 0, (n & 2) != 0, (n & 4) != 0};
  }
  constexpr unsigned number() const {
    return (flip_rows ? 1U : 0U) | (flip_cols ? 2U : 0U) | (transpose ? 4U : 0U);
  }

  // The place in the original square of what this aspect shows at `shown`.
  constexpr Place source(Place shown, Shape shape) const {
    const Place at = transpose ? Place{shown.col, shown.row} : shown;
    return {flip_rows ? shape.sheet().rows - 1 - at.row : at.row,
            flip_cols ? shape.side() - 1 - at.col : at.col};
  }

  std::string_view name() const;    // "rotate-90"
  std::string_view phrase() const;  // "rotated 90° clockwise"
};

inline constexpr unsigned aspect_count = 8;

// An aspect of any shape. Some axes are flipped, and then each moves to its place.
struct Orientation {
  Orientation() = default;
  explicit Orientation(unsigned flipped) : flips(static_cast<std::uint8_t>(flipped)) {}
  Orientation(Aspect aspect) : Orientation(aspect.number() % 4) {
    if (aspect.transpose) std::swap(places[0], places[1]);
  }

  bool is_flipped(unsigned axis) const { return (flips >> axis & 1) != 0; }
  // No two orientations share a number. In two dimensions, it is Aspect::number().
  unsigned number(unsigned dimensions) const;

  std::uint8_t flips = 0;  // bit k for axis k
  std::array<std::uint8_t, max_dimensions> places{0, 1, 2, 3, 4, 5, 6, 7};
};

// The aspect of square a that is square b, given the aspects that make them equal.
Aspect aspect_between(Aspect of_a, Aspect of_b);

class AspectView final : public Square {
 public:
  AspectView(const Square& original, Aspect aspect)
      : Square(original.order(), original.is_signed()), original_(original), aspect_(aspect) {}
  void fill(Tile tile) const override;

 private:
  const Square& original_;
  Aspect aspect_;
};

// The cells at and beside the corners. Where values are distinct they tell the aspects apart.
struct Corners {
  // What an aspect shows at (0, 0), (0, 1) and (1, 0).
  using Opening = std::array<Wide, 3>;
  static std::array<Place, 3> places(Aspect aspect, u64 order);

  explicit Corners(const Square& square);

  // The first of the aspects with the least opening: the Frénicle form.
  Aspect least() const;

  std::array<Opening, aspect_count> openings{};
};

}  // namespace loshu

// Squares on other values than 1..n².
#pragma once

#include <loshu/scale.hpp>

namespace loshu {

// first, first + step, first + 2 step, ..., in the places of 1, 2, 3, ...
struct Progression {
  Wide first = 1, step = 1;
  Scale scale{};  // of those two

  // Throws Error unless the values of an array of this shape differ, and are either all signed or
  // all unsigned integers of 64 bits. The other members count on that.
  void check(Shape shape) const;

  Wide in_place_of(Wide normal) const { return first + step * (normal - 1); }
  Wide last(Shape shape) const { return in_place_of(shape.cell_count()); }
  Wide least(Shape shape) const { return std::min(first, last(shape)); }
  Wide greatest(Shape shape) const { return std::max(first, last(shape)); }
  bool operator==(const Progression&) const = default;
};

class ProgressionView final : public Square {
 public:
  // Throws as Progression::check does.
  ProgressionView(const Square& normal, Progression values);
  void fill(Tile tile) const override;

 private:
  const Square& normal_;
  u64 first_, step_;  // modulo 2^64, which gives the right bits for either sign
};

}  // namespace loshu

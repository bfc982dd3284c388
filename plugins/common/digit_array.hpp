// Cubes and hypercubes in which each base-n digit of a value, less 1, depends only on one linear
// form of the coordinates, modulo n.
#pragma once

#include <loshu/plugin.hpp>

#include <numeric>

namespace loshu {

// (factors · coordinates + constant) mod n
struct DigitForm {
  std::array<i64, max_dimensions> factors{};
  i64 constant = 0;
};

// A function of the numbers modulo n, as a table. It is held twice over, so that no cell needs a
// division.
class CyclicTable {
 public:
  CyclicTable(u64 n, auto value_of) : n_(n), values_(2 * n) {
    for (u64 v = 0; v < n; ++v) values_[v] = values_[v + n] = value_of(v);
  }

  // Adds its value at v + c * step to each out[c]. The first two loops can use vectors.
  void add_to(u64* __restrict out, u64 count, u64 v, u64 step) const {
    const u64 n = n_, *values = values_.data();
    if (step == 1) {
      for (u64 c = 0; c < count; ++c) out[c] += values[v + c];
    } else if (step == n - 1) {
      for (u64 c = 0; c < count; ++c) out[c] += values[v + n - c];
    } else {
      for (u64 c = 0; c < count; ++c, v = add_mod(v, step, n)) out[c] += values[v];
    }
  }

 private:
  u64 n_;
  std::vector<u64> values_;
};

class DigitArray {
 public:
  // There is a form for each axis, and the least significant digit's comes first. The digit is
  // digit_of(the form's value).
  template <class DigitOf = std::identity>
  DigitArray(Shape shape, std::vector<DigitForm> forms, DigitOf digit_of = {})
      : shape_(shape), forms_(std::move(forms)) {
    const u64 n = shape.side();
    for (u64 weight = 1; DigitForm & form : forms_) {
      for (i64& factor : form.factors) factor = static_cast<i64>(mod(factor, n));
      form.constant = static_cast<i64>(mod(form.constant, n));
      terms_.emplace_back(
          n, [&](u64 v) { return weight * digit_of(v) + (&form == forms_.data() ? 1 : 0); });
      weight *= n;
    }
  }

  // Adds the values of `count` cells of a row, from `at`. They may run backwards.
  void add_row(u64* out, u64 count, const Coordinates& at, bool backwards = false) const {
    const u64 n = shape_.side();
    for (std::size_t digit = 0; digit < forms_.size(); ++digit) {
      const DigitForm& form = forms_[digit];
      auto v = static_cast<u64>(form.constant);
      for (unsigned axis = 0; axis < shape_.dimensions(); ++axis)
        v += static_cast<u64>(form.factors[axis]) * at[axis];
      const auto factor = static_cast<u64>(form.factors[shape_.dimensions() - 1]);
      terms_[digit].add_to(out, count, v % n, backwards ? sub_mod(0, factor, n) : factor);
    }
  }

  void fill(Tile tile) const {
    for (u64 r = 0; r < tile.rows; ++r)
      add_row(tile.line(r), tile.cols, shape_.coordinates(tile.row + r, tile.col));
  }

 private:
  Shape shape_;
  std::vector<DigitForm> forms_;
  // Each digit times its weight, by the form's value. The first has 1 added, as values start at 1.
  std::vector<CyclicTable> terms_;
};

// For an odd order. Axis j counts in digit k with the sign (-1)^min(j, k), from the centre.
inline DigitArray trenkler_array(Shape shape) {
  const auto middle = static_cast<i64>(shape.side() / 2);
  std::vector<DigitForm> forms(shape.dimensions(), {{}, middle});
  for (unsigned k = 0; k < shape.dimensions(); ++k) {
    for (unsigned j = 0; j < shape.dimensions(); ++j) {
      forms[k].factors[j] = std::min(j, k) % 2 == 0 ? 1 : -1;
      forms[k].constant -= forms[k].factors[j] * middle;
    }
  }
  return {shape, forms};
}

// For an even order. The upper half of the digits is reversed, so that v and v + n/2 sum to n - 1.
inline DigitArray folded_cube(u64 n, std::vector<DigitForm> forms) {
  return {Shape::cube(n), std::move(forms),
          [n](u64 v) { return v < n / 2 ? v : n / 2 * 3 - 1 - v; }};
}

}  // namespace loshu

// Squares whose cells, less 1, have digits that are linear in the row and column.
#pragma once

#include <loshu/plugin.hpp>

namespace loshu {

// (row * i + col * j + constant) mod the base
struct LinearForm {
  i64 row = 0, col = 0, constant = 0;
};

// A digit is a column's part plus a row's part, less the base if that overflows. Both parts grow by
// a constant step, so a tile needs a few divisions and a cell none.
template <std::size_t count>
class LinearDigits {
 public:
  // The most significant digit comes first.
  LinearDigits(u64 base, const std::array<LinearForm, count>& forms) : base_(base) {
    u64 weight = 1;
    for (std::size_t d = count; d-- > 0; weight *= base) {
      weights_[d] = weight;
      row_steps_[d] = mod(forms[d].row, base);
      col_steps_[d] = mod(forms[d].col, base);
      origin_[d] = mod(forms[d].constant, base);
    }
  }

  u64 base() const { return base_; }

  void fill(Tile tile) const {
    for (u64 c = 0; c < tile.cols; c += strip)
      fill_strip(tile.clip({tile.row, tile.col + c, tile.rows, strip}));
  }

 private:
  static constexpr u64 strip = 128;
  using Digits = std::array<u64, count>;

  void advance(Digits& digits, const Digits& steps) const {
    for (std::size_t d = 0; d < count; ++d) digits[d] = add_mod(digits[d], steps[d], base_);
  }

  void fill_strip(Tile tile) const {
    std::array<u64, strip> top_row;
    std::array<std::array<i64, strip>, count> top_digits;
    Digits digits;
    for (std::size_t d = 0; d < count; ++d)
      digits[d] =
          ((origin_[d] + row_steps_[d] * tile.row) % base_ + col_steps_[d] * tile.col) % base_;
    for (u64 c = 0; c < tile.cols; ++c, advance(digits, col_steps_)) {
      top_row[c] = 1;
      for (std::size_t d = 0; d < count; ++d) {
        top_digits[d][c] = static_cast<i64>(digits[d]);
        top_row[c] += digits[d] * weights_[d];
      }
    }

    Digits gained{};
    for (u64 r = 0; r < tile.rows; ++r, advance(gained, row_steps_)) {
      u64 gain = 0;
      Digits carry;
      std::array<i64, count> room;
      for (std::size_t d = 0; d < count; ++d) {
        gain += gained[d] * weights_[d];
        carry[d] = base_ * weights_[d];
        room[d] = static_cast<i64>(base_ - 1 - gained[d]);
      }
      u64* out = tile.line(r);
#pragma GCC unroll 4
      for (u64 c = 0; c < tile.cols; ++c) {
        u64 cell = top_row[c] + gain;
        for (std::size_t d = 0; d < count; ++d) cell -= top_digits[d][c] > room[d] ? carry[d] : 0;
        out[c] = cell;
      }
    }
  }

  u64 base_;
  Digits weights_{}, origin_{}, row_steps_{}, col_steps_{};
};

// The odd methods of the form <A, B> = n A + B + 1 that are symmetric about the centre.
class OddLinearMethod : public LinearDigits<2> {
 public:
  static Support supports(const Request& request) {
    return only_if(request.order() % 2 == 1, "it needs an odd order");
  }
  static void claims(const Request& request) { request.claim("associative", request.order() >= 3); }

 protected:
  // `forms` gives A and B from m = n div 2.
  template <class Forms>
  OddLinearMethod(const Request& request, Forms forms)
      : LinearDigits(request.order(), forms(static_cast<i64>(request.order() / 2))) {}
};

using TwoForms = std::array<LinearForm, 2>;

}  // namespace loshu

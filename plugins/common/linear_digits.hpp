// Squares whose cells, less 1, have digits that are linear in the row and column.
#pragma once

#include <loshu/plugin.hpp>

#include "common/orders.hpp"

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

  void fill_crossing(Crossing at) const {
    for (u64 first = 0; first < at.col_count; first += strip) {
      Columns columns;
      columns.size = std::min(strip, at.col_count - first);
      for (u64 c = 0; c < columns.size; ++c)
        set_column(columns, c, stepped(origin_, col_steps_, at.cols[first + c]));
      for (u64 r = 0; r < at.row_count; ++r)
        fill_row(at.line(r) + first, columns, stepped({}, row_steps_, at.rows[r]));
    }
  }

 private:
  static constexpr u64 strip = 128;
  using Digits = std::array<u64, count>;

  // The cells that some columns have in one row, and their digits.
  struct alignas(64) Columns {
    std::array<u64, strip> cells;
    std::array<std::array<i64, strip>, count> digits;
    u64 size;
  };

  void advance(Digits& digits, const Digits& steps) const {
    for (std::size_t d = 0; d < count; ++d) digits[d] = add_mod(digits[d], steps[d], base_);
  }

  Digits stepped(Digits digits, const Digits& steps, u64 times) const {
    for (std::size_t d = 0; d < count; ++d) digits[d] = (digits[d] + steps[d] * times) % base_;
    return digits;
  }

  void set_column(Columns& columns, u64 c, const Digits& digits) const {
    columns.cells[c] = 1;
    for (std::size_t d = 0; d < count; ++d) {
      columns.digits[d][c] = static_cast<i64>(digits[d]);
      columns.cells[c] += digits[d] * weights_[d];
    }
  }

  // Writes the row in which each digit has gained so much.
  void fill_row(u64* __restrict out, const Columns& columns, const Digits& gained) const {
    u64 gain = 0;
    Digits carry;
    std::array<i64, count> room;
    for (std::size_t d = 0; d < count; ++d) {
      gain += gained[d] * weights_[d];
      carry[d] = base_ * weights_[d];
      room[d] = static_cast<i64>(base_ - 1 - gained[d]);
    }
    const u64 size = columns.size;
#pragma GCC unroll 4
    for (u64 c = 0; c < size; ++c) {
      u64 cell = columns.cells[c] + gain;
      for (std::size_t d = 0; d < count; ++d) cell -= columns.digits[d][c] > room[d] ? carry[d] : 0;
      out[c] = cell;
    }
  }

  void fill_strip(Tile tile) const {
    Columns top_row;
    top_row.size = tile.cols;
    Digits digits = stepped(stepped(origin_, row_steps_, tile.row), col_steps_, tile.col);
    for (u64 c = 0; c < tile.cols; ++c, advance(digits, col_steps_)) set_column(top_row, c, digits);
    Digits gained{};
    for (u64 r = 0; r < tile.rows; ++r, advance(gained, row_steps_))
      fill_row(tile.line(r), top_row, gained);
  }

  u64 base_;
  Digits weights_{}, origin_{}, row_steps_{}, col_steps_{};
};

// The odd methods of the form <A, B> = n A + B + 1 that are symmetric about the centre.
class OddLinearMethod : public LinearDigits<2> {
 public:
  static Support supports(const Request& request) { return odd_order(request); }
  static void claims(const Request& request) { request.claim("associative", request.order() >= 3); }

 protected:
  // `forms` gives A and B from m = n div 2.
  template <class Forms>
  OddLinearMethod(const Request& request, Forms forms)
      : LinearDigits(request.order(), forms(static_cast<i64>(request.order() / 2))) {}
};

using TwoForms = std::array<LinearForm, 2>;

}  // namespace loshu

// Scattered cells of a square, for a method that reorders the lines of another.
#pragma once

#include <loshu/tile.hpp>

#include <span>
#include <vector>

namespace loshu {

// The cells where some rows cross some columns. A view: it owns neither the cells nor the lists.
struct Crossing : loshu_crossing {
  using Lines = std::span<const u64>;

  Crossing(const loshu_crossing& crossing) : loshu_crossing(crossing) {}
  Crossing(u64* first, u64 row_stride, Lines its_rows, Lines its_cols)
      : loshu_crossing{first,           row_stride,      its_rows.data(),
                       its_cols.data(), its_rows.size(), its_cols.size()} {}

  Lines row_list() const { return {rows, row_count}; }
  Lines col_list() const { return {cols, col_count}; }

  // The cells of row rows[r].
  u64* line(u64 r) const { return cells + r * stride; }

  // Sets every cell to rule(i, j, the value that it has).
  template <class Rule>
  void change_each(Rule rule) const {
    const Crossing at = *this;  // a copy, which the stores below cannot alias
    for (u64 r = 0; r < at.row_count; ++r) {
      u64* out = at.line(r);
      for (u64 c = 0, i = at.rows[r]; c < at.col_count; ++c) out[c] = rule(i, at.cols[c], out[c]);
    }
  }

  // Sets every cell to rule(i, j).
  template <class Rule>
  void set_each(Rule rule) const {
    change_each([&](u64 i, u64 j, u64 /*before*/) { return rule(i, j); });
  }
};

// The lines, each passed through `rule`.
template <class Rule>
std::vector<u64> mapped_lines(Crossing::Lines lines, Rule rule) {
  std::vector<u64> mapped(lines.size());
  std::transform(lines.begin(), lines.end(), mapped.begin(), rule);
  return mapped;
}

}  // namespace loshu

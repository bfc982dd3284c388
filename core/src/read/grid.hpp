// Fields in rows and columns: a view of some rows of the input, or of a part of them.
#pragma once

#include <loshu/square.hpp>

#include "read/row.hpp"

namespace loshu {

// Wholly empty rows or columns on each side.
struct Margins {
  u64 above = 0, below = 0, left = 0, right = 0;
};

class Grid {
 public:
  // Empty rows between them are rows of the grid too, but empty columns at its sides are left out.
  Grid(std::span<const Row> rows, const i64* store);

  u64 height() const { return rows_.size(); }
  u64 width() const { return width_; }
  bool is_square() const { return height() == width_; }

  const Row& row(u64 r) const { return *rows_[r]; }
  u64 column(u64 c) const { return kept_.empty() ? left_ + c : kept_[c]; }  // within a row
  Field field(u64 r, u64 c) const { return row(r).field(column(c)); }
  bool is_number(u64 r, u64 c) const { return field(r, c) == Field::number; }
  // 0 for a field that is no number.
  i64 value(u64 r, u64 c) const { return is_number(r, c) ? *place(r, c) : 0; }
  const i64* place(u64 r, u64 c) const { return store_ + row(r).start + column(c) - row(r).lead; }

  // Whether row r has only numbers here, so that they lie side by side in the store.
  bool is_plain(u64 r) const;
  u64 cells_in_row(u64 r) const;
  std::vector<bool> columns_with_cells() const;
  bool is_ragged() const;
  u64 first_line() const;

  // How far column c is from the next, in the row where they are closest. 0 if that is not known.
  u64 spacing_after(u64 c) const;

  Grid part(Rect area) const;
  // Without the outer rows and columns that have no cell.
  Grid trimmed() const;
  // Without any row or column that is wholly empty.
  Grid compacted() const;
  Grid with_margins(const Margins& margins) const;
  // The room that the rows have on each side of it.
  Margins side_margins() const;

 private:
  const i64* store_;
  std::vector<const Row*> rows_;
  u64 left_ = 0, width_ = 0;
  std::vector<u64> kept_;  // the columns, if some were left out
};

}  // namespace loshu

// Turns lines of text, and rows of a workbook, into rows of fields.
#pragma once

#include "read/table_reader.hpp"
#include "read/words.hpp"

namespace loshu::read {

class RowWriter {
 public:
  explicit RowWriter(TableReader& reader) : reader_(reader), cells_(reader.table.cells) {}

  void add_gap(Gap gap) { gap_ = std::max(gap_, gap); }
  void add_rule() { has_rule_ = true; }
  // The fast path, for integers with one kind of separator, as nearly all of a large file is. For
  // any other line it adds nothing, and returns false.
  bool add_plain_line(std::string_view text, bool is_bracketed = false);
  void add_line(std::string_view text, bool is_bracketed = false);
  // For text, `width` is 0 and the pieces are views into `source`. A workbook's row is padded to
  // `width`, and its `source` is only for messages.
  void add_pieces(std::span<const Piece> pieces, std::string_view source, u64 width = 0,
                  bool is_bracketed = false);

  u64 line = 1;  // of the rows that follow

 private:
  u64 columns_skipped(u64 indent, u64 count) const;
  void align_heading_above(TableRow& row);
  void finish(TableRow&& row, std::string_view source, bool is_bracketed);

  TableReader& reader_;
  CellStore& cells_;
  u64 next_index_ = 0;
  Gap gap_ = Gap::none;
  bool has_rule_ = false, bars_only_delimit_ = false;
};

}  // namespace loshu::read

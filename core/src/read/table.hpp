// A table is rows of fields, each in the place where it was written. It knows nothing of squares.
#pragma once

#include "read/input.hpp"
#include "read/token.hpp"

namespace loshu::read {

// "B2", for row 1 and column 1.
std::string cell_name(u64 row, u64 column);

// What parts a row from the one above.
enum class Gap { none, empty_line, bracket };

struct TableRow {
  // A field that is text, or a bad or ambiguous cell.
  struct Text {
    u64 column;
    std::string text;
    std::string_view fault;
  };

  Field field(u64 column) const {
    if (column >= stored) return column < width ? Field::empty : Field::absent;
    return fields.empty() ? Field::number : fields[column];
  }
  std::span<const Text> texts_in(u64 left, u64 right) const;
  bool has_text(u64 left, u64 right) const;
  bool has_words() const { return !texts.empty() || !label.empty(); }
  // Its text in these columns, after its label if they start at 0.
  std::string text_in(u64 left, u64 right) const;
  // Its text in the few columns before this one, where a name or a label may be.
  std::string text_before(u64 column) const {
    return text_in(column - std::min<u64>(column, 8), column);
  }

  u64 line = 0;   // in the file, from 1
  u64 index = 0;  // in a range, from 0; it follows the line, unless rows share one
  Gap gap_above = Gap::none;
  bool is_under_rule = false, is_bracketed = false;
  u64 width = 0, stored = 0, start = 0;  // the first `stored` fields are in the store, from `start`
  std::vector<Field> fields;             // empty if they are all numbers
  std::vector<Text> texts;
  std::vector<Scale> scales;           // of each field; empty if all its numbers are plainly whole
  std::vector<unsigned char> spacing;  // before each field, if spaces part them
  std::string label;                   // text in front of it that takes no column
  std::string source;                  // the start of its line, for messages
};

// The spacing of a field that a bracket sets off. It is wider than any run of spaces.
inline constexpr unsigned char bracket_spacing = 255;

// Rows and columns of a table, up to but without `bottom` and `right`.
struct Area {
  u64 height() const { return bottom - top; }
  u64 width() const { return right - left; }
  bool has_row(u64 r) const { return top <= r && r < bottom; }
  bool has_column(u64 c) const { return left <= c && c < right; }
  bool shares_rows(Area other) const { return top < other.bottom && other.top < bottom; }
  bool overlaps(Area other) const {
    return shares_rows(other) && left < other.right && other.left < right;
  }
  Area row(u64 r) const { return {r, left, r + 1, right}; }
  Area column(u64 c) const { return {top, c, bottom, c + 1}; }
  // The least area that holds both. One with no rows counts as nothing.
  Area with(Area other) const;
  bool operator==(const Area&) const = default;

  u64 top = 0, left = 0, bottom = 0, right = 0;
};

// A number, for comparing with others. It holds any 64-bit integer exactly.
using Magnitude = long double;

struct Table {
  explicit Table(const ReadOptions& read_options) : options(read_options), cells(read_options) {}

  Field field(u64 r, u64 c) const { return r < rows.size() ? rows[r].field(c) : Field::absent; }
  bool is_number(u64 r, u64 c) const { return field(r, c) == Field::number; }
  // A fraction keeps its own denominator here, as other squares in the table may have others.
  // These three take a field that is no number for 0.
  i64 numerator(u64 r, u64 c) const {
    return is_number(r, c) ? cells.data()[rows[r].start + c] : 0;
  }
  Scale scale(u64 r, u64 c) const {
    return is_number(r, c) && c < rows[r].scales.size() ? rows[r].scales[c] : Scale();
  }
  Magnitude value(u64 r, u64 c) const {
    const auto top = static_cast<Magnitude>(numerator(r, c));
    const i64 bottom = scale(r, c).denominator;
    return bottom == 1 ? top : top / static_cast<Magnitude>(bottom);
  }
  // The field's integer on a scale that scale_of has given. Throws ScaleOverflow.
  i64 scaled(u64 r, u64 c, const Scale& common) const {
    const i64 top = numerator(r, c);
    return common.is_whole() ? top : static_cast<i64>(Fraction{top, scale(r, c)}.on(common));
  }
  // The common scale of the area's numbers. Throws ScaleOverflow.
  Scale scale_of(Area area) const;
  bool has_fractions(Area area) const;
  // Between spaces, 1 1/2 is two cells. This is whether the field is the second of such a pair.
  bool may_end_mixed_number(u64 r, u64 c) const;
  Area whole() const { return {0, 0, rows.size(), width}; }

  template <class Test>
  bool all_fields(Area area, Test test) const {
    for (u64 r = area.top; r < area.bottom; ++r) {
      // In a row of only numbers, one field stands for all.
      const bool is_plain =
          r < rows.size() && rows[r].fields.empty() && rows[r].stored >= area.right;
      for (u64 c = is_plain ? area.right - 1 : area.left; c < area.right; ++c)
        if (!test(field(r, c))) return false;
    }
    return true;
  }
  bool has_field(Area area, Field wanted) const {
    return !all_fields(area, [&](Field field) { return field != wanted; });
  }
  // Whether the fields, row by row, go 0, 1, 2, ... or 1, 2, 3, ...
  bool counts_up(Area area) const;
  // The area's numbers, sorted. It stops after the row in which there are `enough`.
  std::vector<Magnitude> numbers_in(Area area, u64 enough = 4096) const;
  // The share of numbers_in(area) that repeat another.
  double repeats_in(Area area) const;
  // Too many for one square, even with a few slips.
  bool has_many_repeats(Area area) const { return repeats_in(area) > 0.2; }

  // Adds empty rows and fields, but none to a row that spaces part.
  void pad(u64 height, u64 columns);

  // Drops what lies outside these columns, but for text to their left.
  void crop(u64 left, u64 right);

  CellRange range_of(Area area) const;
  // An error that gives the file's name, and the number and text of row r's line.
  Error error_at(u64 r, std::string_view cause, Remedy remedy = Remedy::none) const;

  const ReadOptions& options;
  std::string sheet;  // of a workbook
  std::vector<TableRow> rows;
  u64 width = 0;
  bool is_partial = false;  // more rows will follow
  CellStore cells;
};

// Whether a label ends in a word such as "sum" or "total".
bool names_sums(std::string_view label);

// An area that may hold a square, and what each of its rows has there.
struct Region {
  struct RowSummary {
    u64 cells = 0, first = 0, end = 0;  // how many, and the columns that they span
    std::string label;                  // the text before them
    bool is_total = false;              // it is labelled, and holds sums
  };

  Region(const Table& of_table, Area area);
  const RowSummary& row(u64 r) const { return rows[r - room.top]; }
  // Whether it is all that lies between two empty lines, or ends of the table.
  bool is_paragraph() const;

  const Table& table;
  Area room;            // all of the region, with its text and empty fields
  Area content, boxes;  // the least that hold every cell, and every boxed field
  u64 cells = 0;
  std::vector<RowSummary> rows;
};

}  // namespace loshu::read

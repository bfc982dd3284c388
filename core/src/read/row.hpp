// A row of text, as fields that keep their places.
#pragma once

#include <loshu/tile.hpp>

#include <string>
#include <vector>

namespace loshu {

// The first three are cells. A bad one is meant for a cell and cannot be one, as 0.5 cannot.
enum class Field : unsigned char { number, blank, bad, word, empty, absent };

inline bool is_cell(Field field) { return field <= Field::bad; }

// What lies between a row and the one before it.
struct Gap {
  // The greater it is, the more surely it parts two squares. 0 for rows that touch.
  u64 strength() const { return lines > 0 ? 2 + lines : empty_first > 0 ? 2 : u64{has_rule}; }

  u64 lines = 0;  // with nothing on them
  // Rows of empty fields, before the first of those lines and after the last, and their width.
  u64 empty_first = 0, empty_last = 0, empty_width = 0;
  bool has_rule = false;
};

// A word or bad cell, kept for a message.
struct Token {
  static constexpr u64 hanging = ~u64{0};  // the column of a label that takes none

  u64 column = 0;
  std::string text;
  std::string_view fault;
};

struct Row {
  enum class Kind {
    pure,      // it has no word
    doubtful,  // it is a row if it helps to make a square, and otherwise text
    text,
    html,
  };
  static constexpr char bracket_spacing = 127;

  Field field(u64 column) const {
    if (column < lead || column >= end()) return column < width ? Field::empty : Field::absent;
    return column - lead < fields.size() ? fields[column - lead] : Field::number;
  }
  u64 end() const { return lead + stored; }
  bool is_labelled() const { return has_hanging_label || field(lead) == Field::word; }
  bool touches_above() const { return above.strength() == 0; }
  bool is_doubtful() const { return kind == Kind::doubtful; }

  u64 line = 1;
  Kind kind = Kind::pure;
  Gap above;

  u64 width = 0;                        // in fields
  u64 lead = 0, stored = 0;             // empty fields at its ends are not stored
  u64 start = 0;                        // of the stored ones, in the CellStore
  u64 cells = 0, words = 0, prose = 0;  // how many of each; prose is words of three letters or more
  std::vector<Field> fields;            // of the stored ones, up to the last that is no number
  std::vector<Token> tokens;            // only the first few

  // How far each of the first few stored fields is from the next. Empty if that does not vary.
  std::string spacing;
  u64 indent = 0;
  bool is_framed = false;    // by a bar at each end, so that its outermost fields are no cells
  bool has_digits = false;   // in a cell or a word; any character beyond ASCII may be one
  bool is_sentence = false;  // doubtful, and too wordy to be reported if it makes no square
  bool has_hanging_label = false;  // as in `A = 8 1 6` over `3 5 7`, it takes no column
  std::string text;                // of its line, if it starts one and has words
};

}  // namespace loshu

// Puts a row together a field at a time, and decides whether it is cells or text.
#pragma once

#include "read/input.hpp"
#include "read/lexicon.hpp"

#include <array>

namespace loshu {

class RowBuilder {
 public:
  explicit RowBuilder(CellStore& store) : store_(store) {}

  // Takes whole numbers of a few digits, each with a space or a common separator after it, and
  // says how many bytes that was. They are nearly all of a large file.
  std::size_t add_plain_cells(std::string_view text, bool in_brackets);
  void add_token(std::string_view token);
  void add_space(u64 width) { spacing_ += width; }
  void add_separator(char separator);
  void add_equals_sign();

  // What stands before a bracket only names it, as in `A = [`, unless it is itself a row.
  void open_bracket();
  void close_bracket();
  // The brackets hold several rows, so their name is no part of this one.
  void forget_name() { name_ = {}; }

  u64 stored() const { return row_.stored; }
  bool is_unnamed() const { return name_.words == 0; }
  bool has_only_cells() const { return row_.stored > 0 && tally_.words == 0; }

  // A row that only draws a line comes out with no width. It may be moved from before restart().
  Row& finish();
  void restart();

 private:
  struct Tally {
    u64 words = 0, prose = 0, rules = 0, digit_runs = 0;
    u64 streak = 0, longest_streak = 0;  // of cells and numerals, with no other word between
    u64 figures = 0;     // the latest words in a row that have digits and are no prose
    bool mixes = false;  // a word and a cell in one field
    bool has_digits = false, adds = false, names_sums = false, is_html = false;
  };
  static constexpr std::size_t most_spacings = 256;

  void add_field(Field field, i64 value);
  void add_cell(const Meaning& meaning, std::string_view token);
  void add_word(std::string_view word, std::string_view fault);
  void keep(std::string_view token, std::string_view fault);
  void note_spacing(u64 field, u64 width);
  void drop_fields();
  Row::Kind kind() const;

  CellStore& store_;
  Row row_;
  Tally tally_, name_;
  u64 empties_ = 0, spacing_ = 0;  // since the last field
  bool awaits_field_ = true, is_separated_ = false, is_bracketed_ = false;
  bool ends_in_prose_ = false, ends_in_word_ = false;
  bool is_introduced_ = false;  // a colon or equals sign stands just before its cells
  std::array<char, most_spacings + 1> spacings_{};
};

}  // namespace loshu

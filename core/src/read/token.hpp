// What one word of the input is, whatever stands round it.
#pragma once

#include <loshu/tile.hpp>

#include <string_view>

namespace loshu::read {

// What a place in a table holds. The first three are cells.
enum class Field : unsigned char {
  number,
  blank,  // a mark for one, such as _
  bad,    // meant for a number, but no 64-bit integer
  text,
  boxed,   // empty, with a border round it
  empty,   // either a blank or a margin
  absent,  // beyond the end of its row
};

inline bool is_cell(Field field) { return field <= Field::bad; }
inline bool is_empty(Field field) { return field == Field::empty || field == Field::boxed; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Token {
  Field field = Field::text;
  i64 value = 0;
  std::string_view fault = "is no integer";  // for text or a bad cell
};

// Reads "-7", "007", "16.", "1.6e+01" or "68^2" exactly, with no floating point.
Token token_of(std::string_view word);

// From `inexact` up, a float stands for several integers. NaN is a blank.
Token token_of_float(double value, double inexact);

// Whether it is like "4,5" or "1,024,000", in which the commas may be part of one number.
bool is_number_with_commas(std::string_view word);

std::string_view trimmed(std::string_view text, std::string_view edges = " \t");
// In any letter case.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

// 0 unless `count` is a perfect square.
u64 exact_root(u64 count);

}  // namespace loshu::read

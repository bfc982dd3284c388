// What one word of the input is, whatever stands round it.
#pragma once

#include <loshu/scale.hpp>

#include <string_view>

namespace loshu::read {

// What a place in a table holds. The first three are cells.
enum class Field : unsigned char {
  number,
  blank,  // a mark for one, such as _
  bad,    // meant for a number, but none that can be read exactly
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
  i64 value = 0;                            // a fraction's numerator, in lowest terms
  std::string_view fault = "is no number";  // for text, or a bad or ambiguous cell
  Scale scale{};
  bool is_ambiguous = false;  // a decimal, unless its mark parts thousands
};

// Reads "-7", "007", "16.", "1.6e+01", "68^2", "0.5", "0,5", "3/2" or "1 1/2" exactly, with no
// floating point.
Token token_of(std::string_view word);

// The decimal mark, or 0 if the number was not written as a decimal. A number whose mark is clear,
// such as 0.5, settles an ambiguous one with the same mark.
inline char decimal_mark_of(const Scale& scale) {
  return scale.notation.form == Notation::Form::decimal ? scale.notation.decimal_mark : '\0';
}

inline constexpr std::string_view past_the_limit =
    "is past the limit: cells are signed 64-bit integers";
inline constexpr std::string_view not_whole = "is a fraction; cells must be integers";

// Reads a float. NaN is a blank. From `inexact` up it stands for several integers, and is refused.
// One that is not whole must be a decimal of up to nine places, or else a fraction with a
// denominator up to 1,000, to within the relative `tolerance`.
Token token_of_float(double value, double inexact, double tolerance = 0);

// Whether it is like "4,5" or "1,024,000.5", in which the commas may be part of one number.
bool is_number_with_commas(std::string_view word);

std::string_view trimmed(std::string_view text, std::string_view edges = " \t");
// In any letter case.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

// The square root of `count`, or 0 if that is not whole.
u64 exact_root(u64 count);

}  // namespace loshu::read

// What each piece of text is, whatever is round it.
#pragma once

#include "read/row.hpp"

#include <string_view>

namespace loshu {

inline constexpr std::size_t longest_token = 4096;

struct Lexeme {
  enum class Kind {
    token,      // a number, blank or word
    space,      // or anything else that only keeps tokens apart, such as a quote
    separator,  // of fields
    bar,        // a separator that may also frame a row
    rule,       // a piece of a drawn line
    open,
    close,
    row_end,  // a slash by itself, or LaTeX's two backslashes
    line_end,
  };
  Kind kind;
  std::size_t length;
  std::string_view token{};
};

// The first in `text`, which is not empty.
Lexeme next_lexeme(std::string_view text, bool commas_are_in_numbers);

// Whether a line is like "4,0;9,0" or "1,024 2,048", and not like "8,1,6" or "8,1,6  2,7,6".
bool has_commas_in_numbers(std::string_view line);

struct Meaning {
  Field field = Field::word;
  i64 value = 0;
  std::string_view fault = "is no integer";
};

Meaning meaning_of(std::string_view token);

// What a word looks like.
struct Looks {
  explicit Looks(std::string_view word);

  u64 digit_runs = 0;
  bool is_numeral = false;  // such as 2L or 1O
  bool is_prose = false;    // it has three letters or more
  bool is_foreign = false;  // it has a character beyond ASCII, which may be a digit
  bool is_rule = false;     // such as ---+---
  bool adds = false;
  bool is_html = false;
  bool names_sums = false;
};

}  // namespace loshu

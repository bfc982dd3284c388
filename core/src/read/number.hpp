#pragma once

#include <loshu/tile.hpp>

#include <optional>
#include <string_view>

namespace loshu {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Number {
  i64 value = 0;
  std::string_view fault;  // why it cannot be a cell, if it cannot
};

// Reads "-7", "007", "16.", "1.6e+01" or "68^2" exactly, with no floating point. Nothing for a
// word.
std::optional<Number> parse_number(std::string_view token);

// 0 unless `count` is a perfect square.
u64 exact_root(u64 count);

}  // namespace loshu

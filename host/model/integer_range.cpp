#include "model/integer_range.hpp"

#include "support/strings.hpp"

#include <charconv>
#include <utility>

namespace loshu::host {
namespace {

// Each `take` consumes one thing from the front of the text, and returns whether it was there.
struct RangeParser {
  bool take(std::string_view word) {
    if (!rest.starts_with(word)) return false;
    rest.remove_prefix(word.size());
    return true;
  }

  bool take(i64& number) {
    const char* start = rest.data() + (rest.starts_with('+') ? 1 : 0);
    const auto [stop, error] = std::from_chars(start, rest.data() + rest.size(), number);
    return error == std::errc{} && take({rest.data(), stop});
  }

  bool take(IntegerRange::End& end) {
    if (take(end.offset)) {
      if (!take("n") && !take("*n")) return true;
      end.factor = std::exchange(end.offset, 0);
    } else {
      end.factor = take("-") ? -1 : 1;
      if (!take("n")) return false;
    }
    if (take("/") && (!take(end.divisor) || end.divisor < 1)) return false;
    return (!rest.starts_with('+') && !rest.starts_with('-')) || take(end.offset);
  }

  std::string_view rest;
};

}  // namespace

std::optional<IntegerRange> IntegerRange::parse(std::string_view text) {
  std::string plain;
  for (const std::string& word : split(lower_case(text), ' ')) {
    // "1 000" is no number.
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    if (!plain.empty() && is_digit(plain.back()) && is_digit(word[0])) return std::nullopt;
    plain += word;
  }
  RangeParser parser{plain};
  IntegerRange range;
  if (!parser.take(range.first)) return std::nullopt;
  if (parser.rest.empty()) return IntegerRange{range.first, range.first};
  if (!parser.take("..") || !parser.take(range.last)) return std::nullopt;
  if (parser.take(":") && (!parser.take(range.step) || range.step < 1)) return std::nullopt;
  return parser.rest.empty() ? std::optional(range) : std::nullopt;
}

StridedRange IntegerRange::at(u64 order) const {
  const auto value_of = [&](End end) {
    return Wide{end.factor} * order / end.divisor + end.offset;
  };
  return {value_of(first), value_of(last), step};
}

}  // namespace loshu::host

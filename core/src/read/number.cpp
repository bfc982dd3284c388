#include "read/number.hpp"

#include <cmath>

#include <array>
#include <charconv>
#include <string>

namespace loshu {
namespace {

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool take_minus(std::string_view& text) {
  return !take(text, "+") && (take(text, "-") || take(text, "\u2212") || take(text, "\u2013"));
}

constexpr std::string_view past_the_limit = "is past the limit: cells are signed 64-bit integers";

// Any larger exponent has the same effect.
i64 exponent_of(std::string_view digits) {
  i64 exponent = 0;
  for (const char digit : digits) exponent = std::min<i64>(exponent * 10 + (digit - '0'), 9999);
  return exponent;
}

// The digits of "^2", "^{2}", "**2" or "²", if `text` is just that.
std::string power_digits(std::string_view text) {
  if (take(text, "^") || take(text, "**")) {
    if (text.ends_with('}') && take(text, "{")) text.remove_suffix(1);
    const std::string_view digits = take_digits(text);
    return std::string(text.empty() ? digits : "");
  }
  constexpr std::array superscripts{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string digits;
  while (!text.empty()) {
    const auto* found =
        std::ranges::find_if(superscripts, [&](const char* digit) { return take(text, digit); });
    if (found == superscripts.end()) return "";
    digits += static_cast<char>('0' + (found - superscripts.begin()));
  }
  return digits;
}

Number power_of(std::string_view base_digits, i64 exponent, bool negative) {
  if (negative && exponent % 2 == 0) return {0, "is negative to some programs and not to others"};
  i64 base = 0, power = negative ? -1 : 1;
  if (std::from_chars(base_digits.begin(), base_digits.end(), base).ec != std::errc{})
    return {0, past_the_limit};
  // After 64 steps, a power either has overflowed or no longer changes.
  for (i64 k = 0; k < std::min<i64>(exponent, 64); ++k)
    if (__builtin_mul_overflow(power, base, &power)) return {0, past_the_limit};
  return {power, {}};
}

}  // namespace

std::optional<Number> parse_number(std::string_view token) {
  if (i64 value = 0; std::from_chars(token.begin(), token.end(), value) ==
                     std::from_chars_result{token.end(), std::errc{}})
    return Number{value, {}};

  const bool negative = take_minus(token);
  const std::string_view whole = take_digits(token);
  if (const std::string digits = power_digits(token); !whole.empty() && !digits.empty())
    return power_of(whole, exponent_of(digits), negative);
  const std::string_view fraction = take(token, ".") ? take_digits(token) : "";
  if (whole.empty() && fraction.empty()) return std::nullopt;

  i64 exponent = 0;
  if (take(token, "e") || take(token, "E")) {
    const bool down = take_minus(token);
    const std::string_view digits = take_digits(token);
    if (digits.empty()) return std::nullopt;
    exponent = down ? -exponent_of(digits) : exponent_of(digits);
  }
  if (!token.empty()) return std::nullopt;

  std::string digits = std::string(whole).append(fraction);
  const i64 zeros = exponent - static_cast<i64>(fraction.size());
  if (zeros > 0 && !fraction.empty())
    return Number{0, "may have been rounded; save the cells with all their digits"};
  const auto kept =
      static_cast<std::size_t>(std::max<i64>(0, static_cast<i64>(digits.size()) + zeros));
  if (digits.find_first_not_of('0', kept) != std::string::npos)
    return Number{0, "is a fraction; cells must be integers"};
  digits.resize(kept, '0');
  digits.insert(0, negative ? "-0" : "0");

  Number number;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number.value).ec != std::errc{})
    number.fault = past_the_limit;
  return number;
}

u64 exact_root(u64 count) {
  const auto root = static_cast<u64>(std::llround(std::sqrt(static_cast<double>(count))));
  return root * root == count ? root : 0;
}

}  // namespace loshu

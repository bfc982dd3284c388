#include "read/token.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

namespace loshu::read {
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

Token number(i64 value) { return {Field::number, value}; }
Token bad(std::string_view fault) { return {Field::bad, 0, fault}; }

constexpr std::string_view past_the_limit = "is past the limit: cells are signed 64-bit integers";
constexpr std::string_view not_whole = "is a fraction; cells must be integers";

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

Token power_of(std::string_view base_digits, i64 exponent, bool negative) {
  if (negative && exponent % 2 == 0) return bad("is negative to some programs and not to others");
  i64 base = 0, power = negative ? -1 : 1;
  if (std::from_chars(base_digits.begin(), base_digits.end(), base).ec != std::errc{})
    return bad(past_the_limit);
  // After 64 steps, a power either has overflowed or no longer changes.
  for (i64 k = 0; k < std::min<i64>(exponent, 64); ++k)
    if (__builtin_mul_overflow(power, base, &power)) return bad(past_the_limit);
  return number(power);
}

std::optional<Token> parse_number(std::string_view word) {
  const bool negative = take_minus(word);
  const std::string_view whole = take_digits(word);
  if (const std::string digits = power_digits(word); !whole.empty() && !digits.empty())
    return power_of(whole, exponent_of(digits), negative);
  const std::string_view fraction = take(word, ".") ? take_digits(word) : "";
  if (whole.empty() && fraction.empty()) return std::nullopt;
  if (word.empty() && fraction.size() == 3 && !whole.empty() && whole.size() <= 3 &&
      whole[0] != '0')
    return bad("has a point that may mark decimals or thousands; save the cells without it");

  i64 exponent = 0;
  if (take(word, "e") || take(word, "E")) {
    const bool down = take_minus(word);
    const std::string_view digits = take_digits(word);
    if (digits.empty()) return std::nullopt;
    exponent = down ? -exponent_of(digits) : exponent_of(digits);
  }
  if (!word.empty()) return std::nullopt;

  std::string digits = std::string(whole).append(fraction);
  const i64 zeros = exponent - static_cast<i64>(fraction.size());
  if (zeros > 0 && !fraction.empty())
    return bad("may have been rounded; save the cells with all their digits");
  const auto kept =
      static_cast<std::size_t>(std::max<i64>(0, static_cast<i64>(digits.size()) + zeros));
  if (digits.find_first_not_of('0', kept) != std::string::npos) return bad(not_whole);
  digits.resize(kept, '0');
  digits.insert(0, negative ? "-0" : "0");

  i64 value = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return parsed.ec == std::errc{} ? number(value) : bad(past_the_limit);
}

}  // namespace

Token token_of(std::string_view word) {
  if (i64 value = 0; std::from_chars(word.begin(), word.end(), value) ==
                     std::from_chars_result{word.end(), std::errc{}})
    return number(value);

  if (word == "''") return {Field::blank};
  word = trimmed(word, "*\"'`$");  // quotes, and Markdown's emphasis
  constexpr Token sign{Field::text, 0, "is no integer; write a blank as _"};
  if (word.empty()) return sign;
  if (trimmed(word, "_?").empty() || is_one_of(word, {".", "·", "-", "--", "–", "—", "x", "null",
                                                      "none", "nan", "na", "<na>", "undefined"}))
    return {Field::blank};
  if (const auto parsed = parse_number(word)) return *parsed;
  if (word == "..." || word == "…")
    return bad(
        "stands for cells that were left out, as when NumPy prints a large array; save them all "
        "with numpy.save or numpy.savetxt");
  if (is_number_with_commas(word))
    return bad("has a comma in it; save the cells without decimal or thousands commas");
  return word.size() == 1 && std::isalpha(static_cast<unsigned char>(word[0])) != 0 ? sign
                                                                                    : Token{};
}

Token token_of_float(double value, double inexact) {
  if (std::isnan(value)) return {Field::blank};
  if (value != std::floor(value)) return bad(not_whole);
  if (std::abs(value) >= inexact) return bad("is a float too large to be exact");
  return number(static_cast<i64>(value));
}

bool is_number_with_commas(std::string_view word) {
  take_minus(word);
  if (take_digits(word).empty()) return false;
  u64 groups = 0, thousands = 0;
  for (; take(word, ","); ++groups) {
    const std::size_t digits = take_digits(word).size();
    if (digits == 0) return false;
    thousands += digits == 3 ? 1 : 0;
  }
  return word.empty() && (groups == 1 || (groups > 1 && thousands == groups));
}

std::string_view trimmed(std::string_view text, std::string_view edges) {
  text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
  return text.substr(0, text.find_last_not_of(edges) + 1);
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view other) {
    return other.size() == word.size() && boost::iequals(word, other);
  });
}

u64 exact_root(u64 count) {
  const auto root = static_cast<u64>(std::llround(std::sqrt(static_cast<double>(count))));
  return root * root == count ? root : 0;
}

}  // namespace loshu::read

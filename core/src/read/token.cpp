// Parses one number exactly. Text is taken as written, so 0.333 is not 1/3. A token also records
// its notation, so that answers can be written in it:
//
//   0.5, .5     decimals; 0.50 asks for at least two places
//   0,5         decimal commas, if spaces, tabs or semicolons separate the cells
//   3/2, ½      fractions in lowest terms; 4/10 asks that tenths are not cancelled
//   1 1/2, 1½   mixed numbers; with a space, only if commas, tabs or bars separate the cells
//
// 1.250 and 1,250 could be decimals or thousands. They are refused, unless another number, such as
// 0.5, shows what the mark means.
#include "read/token.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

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

constexpr std::string_view too_many_digits = "has more digits than 64 bits hold exactly";

using Form = Notation::Form;

Token in_lowest_terms(i64 numerator, i64 denominator, Notation notation) {
  const i64 factor = std::gcd(numerator % denominator, denominator);
  Token token = number(numerator / factor);
  token.scale = {denominator / factor, notation};
  return token;
}

bool parse_digits(std::string_view digits, i64& value) {
  return std::from_chars(digits.begin(), digits.end(), value).ec == std::errc{};
}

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
  if (!parse_digits(base_digits, base)) return bad(past_the_limit);
  // After 64 steps, a power either has overflowed or no longer changes.
  for (i64 k = 0; k < std::min<i64>(exponent, 64); ++k)
    if (__builtin_mul_overflow(power, base, &power)) return bad(past_the_limit);
  return number(power);
}

// "3/4" for "¾", and any other text as it is.
std::string_view spelled_out(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 18> signs{{
      {"½", "1/2"},
      {"⅓", "1/3"},
      {"⅔", "2/3"},
      {"¼", "1/4"},
      {"¾", "3/4"},
      {"⅕", "1/5"},
      {"⅖", "2/5"},
      {"⅗", "3/5"},
      {"⅘", "4/5"},
      {"⅙", "1/6"},
      {"⅚", "5/6"},
      {"⅐", "1/7"},
      {"⅛", "1/8"},
      {"⅜", "3/8"},
      {"⅝", "5/8"},
      {"⅞", "7/8"},
      {"⅑", "1/9"},
      {"⅒", "1/10"},
  }};
  if (text.empty() || static_cast<unsigned char>(text[0]) < 0x80) return text;
  for (const auto& [sign, digits] : signs)
    if (text == sign) return digits;
  return text;
}

// Parses the fraction in "3/4" or "1 3/4", whose whole part has been taken. 12/05 is a date.
std::optional<Token> parse_fraction(bool negative, std::string_view whole, std::string_view word) {
  word = spelled_out(word);
  const std::string_view top = take_digits(word);
  if (top.empty() || !(take(word, "/") || take(word, "\u2044"))) return std::nullopt;
  const std::string_view bottom = take_digits(word);
  if (bottom.empty() || !word.empty() || (bottom[0] == '0' && bottom != "0")) return std::nullopt;
  i64 units = 0, numerator = 0, denominator = 0, total = 0;
  if ((!whole.empty() && !parse_digits(whole, units)) || !parse_digits(top, numerator) ||
      !parse_digits(bottom, denominator) || __builtin_mul_overflow(units, denominator, &total) ||
      __builtin_add_overflow(total, numerator, &total))
    return bad(too_many_digits);
  if (denominator == 0) return bad("divides by zero");
  if (!whole.empty() && numerator >= denominator) return std::nullopt;
  const bool is_reduced = std::gcd(numerator, denominator) == 1;
  return in_lowest_terms(negative ? -total : total, denominator,
                         {.form = whole.empty() ? Form::fraction : Form::mixed,
                          .kept_denominator = is_reduced ? 0 : denominator});
}

// These digits, times ten to the power of `zeros`.
Token decimal_of(bool negative, std::string digits, i64 zeros, Notation notation) {
  constexpr i64 max_places = 18;
  digits.insert(0, negative ? "-0" : "0");
  for (; zeros < 0 && digits.ends_with('0'); ++zeros) {
    if (digits.size() == (negative ? 2U : 1U)) return in_lowest_terms(0, 1, notation);
    digits.pop_back();
  }
  digits.append(static_cast<std::size_t>(std::max<i64>(zeros, 0)), '0');
  i64 numerator = 0, denominator = 1;
  if (zeros < -max_places || !parse_digits(digits, numerator))
    return bad(zeros < 0 ? too_many_digits : past_the_limit);
  for (; zeros < 0; ++zeros) denominator *= 10;
  if (denominator > 1) notation.form = Form::decimal;
  return in_lowest_terms(numerator, denominator, notation);
}

std::optional<Token> parse_number(std::string_view word) {
  const bool negative = take_minus(word);
  if (auto fraction = parse_fraction(negative, "", word)) return fraction;
  const std::string_view whole = take_digits(word);
  if (const std::string digits = power_digits(word); !whole.empty() && !digits.empty())
    return power_of(whole, exponent_of(digits), negative);
  if (auto mixed = whole.empty() ? std::nullopt : parse_fraction(negative, whole, trimmed(word)))
    return mixed;
  const bool has_comma = !whole.empty() && word.size() > 1 && take(word, ",");
  const std::string_view places = has_comma || take(word, ".") ? take_digits(word) : "";
  if (places.empty() && (whole.empty() || has_comma)) return std::nullopt;

  const bool has_exponent = take(word, "e") || take(word, "E");
  const bool down = has_exponent && take_minus(word);
  const std::string_view exponent = has_exponent ? take_digits(word) : "0";
  if (exponent.empty() || !word.empty()) return std::nullopt;
  const i64 zeros = (down ? -1 : 1) * exponent_of(exponent) - std::ssize(places);
  if (zeros > 0 && !places.empty())
    return bad("may have been rounded; save the cells with all their digits");

  const bool is_plain = !has_exponent && !places.empty();
  const bool is_padded = is_plain && places.ends_with('0') && places.size() <= 18;
  Token token = decimal_of(negative, std::string(whole).append(places), zeros,
                           {is_plain ? Form::decimal : Form::whole, has_comma ? ',' : '.',
                            static_cast<unsigned char>(is_padded ? places.size() : 0)});
  if (is_plain && places.size() == 3 && !whole.empty() && whole.size() <= 3 && whole[0] != '0') {
    token.is_ambiguous = true;
    token.fault = has_comma ? "has a comma that may mark decimals or thousands; for decimals, add "
                              "a 0 at the end, and for thousands leave the comma out"
                            : "has a point that may mark decimals or thousands; for decimals, add "
                              "a 0 at the end, and for thousands leave the point out";
  }
  return token;
}

// Tries the convergents of the continued fraction, as no other simple fraction can be so near.
std::optional<Token> simple_fraction_near(double value, double error) {
  constexpr double max_denominator = 1000;
  double rest = value, top = std::floor(value), bottom = 1, last_top = 1, last_bottom = 0;
  while (bottom <= max_denominator && std::abs(top) < 1e12) {
    if (std::abs(top / bottom - value) <= error)
      return in_lowest_terms(static_cast<i64>(top), static_cast<i64>(bottom), {Form::fraction});
    rest = 1 / (rest - std::floor(rest));
    last_top = std::exchange(top, std::floor(rest) * top + last_top);
    last_bottom = std::exchange(bottom, std::floor(rest) * bottom + last_bottom);
  }
  return std::nullopt;
}

}  // namespace

Token token_of(std::string_view word) {
  if (i64 value = 0; std::from_chars(word.begin(), word.end(), value) ==
                     std::from_chars_result{word.end(), std::errc{}})
    return number(value);

  if (word == "''") return {Field::blank};
  word = trimmed(word, "*\"'`$");  // quotes, and Markdown's emphasis
  constexpr Token sign{Field::text, 0, "is no number; write a blank as _"};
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
    return bad("has commas that part thousands; save the cells without them");
  return word.size() == 1 && std::isalpha(static_cast<unsigned char>(word[0])) != 0 ? sign
                                                                                    : Token{};
}

Token token_of_float(double value, double inexact, double tolerance) {
  if (std::isnan(value)) return {Field::blank};
  if (std::abs(value) >= inexact) return bad("is a float too large to be exact");
  if (value == std::floor(value)) return number(static_cast<i64>(value));
  // With more digits than these, one that was rounded could pass for exact by chance.
  const double error = tolerance * std::abs(value), most = std::min(inexact, 1e12);
  for (i64 power = 10; power <= 1'000'000'000; power *= 10) {
    const double digits = std::round(value * static_cast<double>(power));
    if (std::abs(digits) < most && std::abs(digits / static_cast<double>(power) - value) <= error)
      return in_lowest_terms(static_cast<i64>(digits), power, {Form::decimal});
  }
  return simple_fraction_near(value, error)
      .value_or(bad("is a float that is no short decimal or simple fraction, and so may have been "
                    "rounded; round it to the places that are meant, or give an exact fraction"));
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
  if (groups > 0 && thousands == groups && take(word, ".")) take_digits(word);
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

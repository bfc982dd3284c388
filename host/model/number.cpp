#include "model/number.hpp"

#include <loshu/error.hpp>

#include "support/escape.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace loshu::host {
namespace {

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

bool is_decimal_integer(std::string_view text) {
  const std::string_view digits = without_sign(text);
  return !digits.empty() && digits.find_first_not_of("0123456789") == std::string_view::npos;
}

// An integer is `mantissa` times 10 to the power `exponent`, with one digit before the point.
struct Scientific {
  explicit Scientific(std::string_view integer) : exponent(without_sign(integer).size() - 1) {
    const std::string text = fmt::format("{}e-{}", integer, exponent);
    std::from_chars(text.data(), text.data() + text.size(), mantissa);
  }
  std::size_t exponent;
  double mantissa = 0;
};

}  // namespace

Number Number::of_digits(std::string_view digits) {
  if (!is_decimal_integer(digits))
    throw Error(fmt::format("'{}' is not an integer in decimal", shortened(digits, 40)));
  const std::size_t first = digits.find_first_of("123456789");
  if (first == std::string_view::npos) return {"0"};
  return {(digits[0] == '-' ? "-" : "") + std::string(digits.substr(first))};
}

Number Number::of_real(double real) {
  if (!std::isfinite(real)) throw Error(fmt::format("{} is not a finite number", real));
  return {real == 0 ? 0.0 : real};  // and never -0
}

Number Number::parse(std::string_view text) {
  const auto* start = text.begin() + (text.starts_with('+') ? 1 : 0);
  if (i64 integer = 0; is_decimal_integer(text))
    return std::from_chars(start, text.end(), integer).ec == std::errc{} ? Number{integer}
                                                                         : of_digits(text);
  double real = 0;
  const auto [stop, error] = std::from_chars(start, text.end(), real);
  if (error != std::errc{} || stop != text.end())
    throw Error(fmt::format("'{}' is not a number such as 69, -1.5 or 2e9", shortened(text, 40)));
  return of_real(real);
}

double Number::nearest_double() const {
  if (const auto* integer = std::get_if<i64>(&value)) return static_cast<double>(*integer);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  const auto& digits = std::get<std::string>(value);
  double near = digits[0] == '-' ? -HUGE_VAL : HUGE_VAL;
  std::from_chars(digits.data(), digits.data() + digits.size(), near);
  return near;
}

double Number::log10_of_abs() const {
  if (is_real()) return std::log10(std::abs(nearest_double()));
  const Scientific form(text());
  return static_cast<double>(form.exponent) + std::log10(std::abs(form.mantissa));
}

std::string Number::text() const {
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string Number::brief() const {
  constexpr std::size_t max_digits = 15;
  if (is_real()) return fmt::format("{:.6g}", nearest_double());
  std::string digits = text();
  if (without_sign(digits).size() <= max_digits) return digits;
  const Scientific form(digits);
  return fmt::format("{:.6g}e+{}", form.mantissa, form.exponent);
}

// Rounding to a double never reverses an order, so only a tie of large numbers needs their digits.
std::weak_ordering Number::operator<=>(const Number& other) const {
  const double near = nearest_double(), other_near = other.nearest_double();
  if (near != other_near || std::abs(near) < 0x1p53) return std::weak_order(near, other_near);
  const auto magnitude_of = [](const Number& number) {
    // A real of this size is a whole number.
    std::string digits =
        number.is_real() ? fmt::format("{:.0f}", number.nearest_double()) : number.text();
    return std::pair(digits.size(), digits);
  };
  return near > 0 ? magnitude_of(*this) <=> magnitude_of(other)
                  : magnitude_of(other) <=> magnitude_of(*this);
}

bool is_close(const Number& a, const Number& b) {
  constexpr double tolerance = 1e-9;
  const double x = a.nearest_double(), y = b.nearest_double();
  return a == b || (a.is_real() && b.is_real() &&
                    std::abs(x - y) <= tolerance * std::max(std::abs(x), std::abs(y)));
}

}  // namespace loshu::host

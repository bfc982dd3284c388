// A measure's value: an integer of any size, or a finite real number.
#pragma once

#include <loshu/tile.hpp>

#include <compare>
#include <string>
#include <tuple>
#include <variant>

namespace loshu::host {

struct Number {
  // These throw Error.
  static Number of_digits(std::string_view digits);
  static Number of_real(double real);
  static Number parse(std::string_view text);  // either of those, as a user types it

  bool is_real() const { return std::holds_alternative<double>(value); }
  double nearest_double() const;  // infinite if it is too large
  double log10_of_abs() const;    // of its absolute value, however large
  // With every digit.
  std::string text() const;
  // Rounded to fit a column, if it is a real or a long integer: "-3.48053e+211".
  std::string brief() const;

  // Exact, for any two kinds.
  std::weak_ordering operator<=>(const Number& other) const;
  bool operator==(const Number& other) const { return std::is_eq(*this <=> other); }

  // Each is written to JSON as it is. A string has an integer's digits, with no leading zero.
  std::variant<i64, double, std::string> value;

  auto members() { return std::tie(value); }
};

// Equal, but for a real's last digits, in which machines and orders of summing differ.
bool is_close(const Number& a, const Number& b);

}  // namespace loshu::host

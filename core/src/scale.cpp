#include <loshu/scale.hpp>

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <numeric>

namespace loshu {
namespace {

using BigInteger = boost::multiprecision::cpp_int;

constexpr const char* overflow_advice = "; use simpler fractions, or fewer decimal places";

// Nothing if its digits would never end. Neither number is negative.
std::optional<std::string> as_decimal(BigInteger top, const BigInteger& bottom, Notation notation) {
  constexpr std::size_t max_places = 128;  // as many as any denominator here can need
  const std::string whole = BigInteger(top / bottom).str();
  std::string digits;
  for (top %= bottom; top != 0 || digits.size() < notation.least_places; top %= bottom) {
    if (digits.size() == max_places) return std::nullopt;
    digits += BigInteger((top *= 10) / bottom).str();
  }
  return digits.empty() ? whole : whole + notation.decimal_mark + digits;
}

std::string as_fraction(BigInteger top, BigInteger bottom, Notation notation) {
  const BigInteger factor = gcd(top, bottom);
  top /= factor;
  bottom /= factor;
  if (bottom == 1) return top.str();
  if (const i64 kept = notation.kept_denominator; kept > 0 && kept % bottom == 0) {
    top *= kept / bottom;
    bottom = kept;
  }
  const bool is_mixed = notation.form == Notation::Form::mixed && top > bottom;
  return is_mixed ? fmt::format("{} {}/{}", BigInteger(top / bottom).str(),
                                BigInteger(top % bottom).str(), bottom.str())
                  : fmt::format("{}/{}", top.str(), bottom.str());
}

}  // namespace

Notation Notation::with(const Notation& other) const {
  return {std::max(form, other.form), other.decimal_mark == ',' ? ',' : decimal_mark,
          std::max(least_places, other.least_places),
          std::max(kept_denominator, other.kept_denominator)};
}

std::string Scale::text(Wide scaled, i64 parts) const {
  if (is_whole() && parts == 1) return to_string(scaled);
  const BigInteger top = abs(BigInteger(scaled)), bottom = BigInteger(denominator) * parts;
  const auto decimal = !is_whole() && notation.form == Notation::Form::decimal
                           ? as_decimal(top, bottom, notation)
                           : std::nullopt;
  return (scaled < 0 ? "-" : "") + (decimal ? *decimal : as_fraction(top, bottom, notation));
}

Scale Scale::with(const Scale& other) const {
  Scale common{0, notation.with(other.notation)};
  if (__builtin_mul_overflow(denominator / std::gcd(denominator, other.denominator),
                             other.denominator, &common.denominator))
    throw ScaleOverflow(fmt::format("the fractions' common denominator does not fit in 64 bits{}",
                                    overflow_advice));
  return common;
}

Wide Fraction::on(const Scale& common) const {
  const i64 factor = common.denominator / scale.denominator;
  if (i64 product = 0; factor > 1 && __builtin_mul_overflow(numerator, factor, &product))
    throw ScaleOverflow(
        fmt::format("{} times the common denominator, {}, does not fit in 64 bits{}", text(),
                    common.denominator, overflow_advice));
  return numerator * factor;
}

Scale to_common_scale(std::span<i64> cells, std::span<const Scale> scales) {
  Scale common;
  for (const Scale& scale : scales) common = common.with(scale);
  if (common.is_whole()) return {};
  for (std::size_t k = 0; k < cells.size(); ++k)
    cells[k] =
        static_cast<i64>(Fraction{cells[k], k < scales.size() ? scales[k] : Scale()}.on(common));
  return common;
}

std::optional<StackedFraction> StackedFraction::of(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == text.npos || text.find_first_not_of("-0123456789 /") != text.npos)
    return std::nullopt;
  const std::size_t start = text.find_last_of("- ", slash) + 1;
  return StackedFraction{text.substr(0, std::min(start, text.rfind(' ', slash))),
                         text.substr(start, slash - start), text.substr(slash + 1)};
}

}  // namespace loshu

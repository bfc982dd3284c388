#include "model/values.hpp"

#include <loshu/read.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace loshu::host {
namespace {

struct Unit {
  std::string_view name;
  double size;
};

// 0 if it is not a positive number with one of these units.
double parse_quantity(std::string_view text, std::initializer_list<Unit> units) {
  double number = 0;
  const auto [stop, error] =
      std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  const std::string unit = lower_case(join(split({stop, text.data() + text.size()}, ' '), ""));
  for (const auto& [name, size] : units)
    if (error == std::errc{} && name == unit && number > 0 && number * size < 0x1p62)
      return number * size;
  return 0;
}

}  // namespace

template <class Integer>
Integer parse_integer(std::string_view text, Integer least, Integer greatest) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  Integer value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc{} && stop == digits.data() + digits.size() && value >= least &&
      value <= greatest)
    return value;
  const bool any = std::cmp_equal(least, std::numeric_limits<i64>::min());
  throw Error(
      fmt::format("'{}' is not a whole number{}", text,
                  any ? " within 64 signed bits" : fmt::format(" from {} to {}", least, greatest)));
}

template u64 parse_integer(std::string_view, u64, u64);
template i64 parse_integer(std::string_view, i64, i64);

Fraction parse_number(std::string_view text, const Strings& neighbours) {
  if (u64 whole = 0; std::from_chars(text.begin(), text.end(), whole) ==
                     std::from_chars_result{text.end(), std::errc{}})
    return {whole};
  const auto number = read_cell(text, neighbours);
  if (!number) throw Error(fmt::format("'{}' is no number", text));
  return *number;
}

double parse_duration(std::string_view text) {
  const double seconds =
      parse_quantity(text, {{"ms", 1e-3}, {"", 1}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}});
  if (seconds < 1e-3 || seconds > 1e9)
    throw Error(fmt::format("'{}' is not a duration; write it like 500ms, 30s, 5m or 2h", text));
  return std::round(seconds * 1000) / 1000;  // as it is stored, so that it compares equal later
}

u64 parse_size(std::string_view text) {
  const double bytes = parse_quantity(text, {{"", 1},
                                             {"b", 1},
                                             {"k", 0x1p10},
                                             {"kib", 0x1p10},
                                             {"kb", 1e3},
                                             {"m", 0x1p20},
                                             {"mib", 0x1p20},
                                             {"mb", 1e6},
                                             {"g", 0x1p30},
                                             {"gib", 0x1p30},
                                             {"gb", 1e9},
                                             {"t", 0x1p40},
                                             {"tib", 0x1p40},
                                             {"tb", 1e12}});
  if (bytes < 1) throw Error(fmt::format("'{}' is not a size; write it like 256MiB or 4GiB", text));
  return static_cast<u64>(bytes);
}

Properties parse_properties(std::string_view comma_list) {
  Properties properties;
  for (const std::string& name : split(comma_list, ',')) {
    const auto property = property_named(lower_case(name));
    if (!property) throw Error(unknown_name_message("property", name, Properties::all().names()));
    properties.set(*property, true);
  }
  return properties;
}

}  // namespace loshu::host

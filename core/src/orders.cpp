#include <loshu/error.hpp>
#include <loshu/orders.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/algorithm/string/trim.hpp>

#include <array>
#include <charconv>
#include <cmath>

namespace loshu {
namespace {

OrderRange parse_range(std::string_view text) {
  const auto dots = text.find("..");
  if (dots == std::string_view::npos && text.find('-', 1) != std::string_view::npos)
    throw Error(fmt::format("'{}' is not an order; write a range with two dots, as 3..50", text));
  if (dots == std::string_view::npos) return {parse_side(text), parse_side(text)};

  const std::string_view rest = text.substr(dots + 2);
  const auto colon = rest.find(':');
  OrderRange range{parse_side(text.substr(0, dots)), parse_side(rest.substr(0, colon))};
  if (range.first > range.last) {
    throw Error(
        fmt::format("the range '{}' runs backwards; write {}..{}", text, range.last, range.first));
  }
  if (colon == std::string_view::npos) return range;
  try {
    range.step = parse_side(rest.substr(colon + 1));
  } catch (const Error&) {
    throw Error(fmt::format("the step in '{}' must be a whole number from 1, as in 6..50:4", text));
  }
  return range;
}

}  // namespace

u64 parse_side(std::string_view text) {
  const std::string digits = boost::trim_copy(std::string(text));
  const char* end = digits.data() + digits.size();
  u64 order = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, order);
  if (stop == end && (error == std::errc::result_out_of_range || order > largest_order))
    throw Error(fmt::format("order {} is too large: the limit is {}", digits, largest_order));
  if (stop != end || order == 0) {
    throw Error(fmt::format(
        "'{}' is not an order: an order is the number of rows, a whole number from 1 to {}", digits,
        largest_order));
  }
  return order;
}

std::vector<OrderRange> parse_orders(std::string_view text) {
  const auto padded = text.find(",0");
  if (padded != std::string_view::npos && padded + 3 < text.size() && !text.starts_with('0'))
    throw Error(fmt::format("commas separate the orders in '{}'; write 1,001 as 1001", text));

  std::vector<OrderRange> ranges;
  for (std::size_t start = 0; start <= text.size();) {
    const auto comma = std::min(text.find(',', start), text.size());
    ranges.push_back(parse_range(text.substr(start, comma - start)));
    start = comma + 1;
  }
  return ranges;
}

std::string format_orders(const std::vector<u64>& orders) {
  std::vector<std::string> parts;
  for (std::size_t first = 0; first < orders.size();) {
    std::size_t last = first;
    const auto step_after = [&](std::size_t i) { return orders[i + 1] - orders[i]; };
    while (last + 1 < orders.size() && orders[last + 1] > orders[last] &&
           step_after(last) == step_after(first))
      ++last;
    if (last - first < 3) {
      parts.push_back(std::to_string(orders[first++]));
      continue;
    }
    const u64 step = step_after(first);
    parts.push_back(fmt::format("{}..{}{}", orders[first], orders[last],
                                step > 1 ? fmt::format(":{}", step) : ""));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes > 999 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  double scale = 1;  // for three digits
  while (scale < 100 && bytes * scale < 100) scale *= 10;
  return fmt::format("{:g} {}", std::ceil(bytes * scale) / scale, units.at(unit));
}

}  // namespace loshu

// Numbers and sets of orders as users type them. Every parser throws Error.
#pragma once

#include <loshu/tile.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace loshu {

inline constexpr u64 largest_order = 0xffff'ffff;

u64 parse_order(std::string_view text);

struct OrderRange {
  u64 first = 0, last = 0, step = 1;
  u64 count() const { return (last - first) / step + 1; }
  bool contains(u64 n) const { return n >= first && n <= last && (n - first) % step == 0; }
};

// "7", "3..50", "6..50:4", or a comma list of those.
std::vector<OrderRange> parse_orders(std::string_view text);

// The inverse of parse_orders, with even steps folded into ranges.
std::string format_orders(const std::vector<u64>& orders);

// "48 MiB", rounded up, so that a need that is given back as the limit is met.
std::string format_bytes(double bytes);

}  // namespace loshu

#include "support/order_patterns.hpp"

#include "support/grouping.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>

namespace loshu::host {
namespace {

constexpr std::size_t max_listed = 10;

struct Rule {
  std::string words;
  std::function<bool(u64)> covers;
};

// The simplest come first.
std::vector<Rule> make_rules() {
  std::vector<Rule> rules{{"all orders", [](u64) { return true; }},
                          {"odd orders", [](u64 n) { return n % 2 == 1; }},
                          {"even orders", [](u64 n) { return n % 2 == 0; }},
                          {"orders 4k+2", [](u64 n) { return n % 4 == 2; }},
                          {"odd orders and multiples of 4", [](u64 n) { return n % 4 != 2; }}};
  for (const u64 k : {4, 8, 16, 3, 5, 6, 7, 12})
    rules.push_back({fmt::format("multiples of {}", k), [k](u64 n) { return n % k == 0; }});
  for (const auto& [product, primes] : {std::pair<u64, const char*>{6, "2 or 3"},
                                        {10, "2 or 5"},
                                        {30, "2, 3 or 5"},
                                        {42, "2, 3 or 7"},
                                        {210, "2, 3, 5 or 7"}})
    rules.push_back({fmt::format("orders not divisible by {}", primes),
                     [k = product](u64 n) { return std::gcd(n, k) == 1; }});
  for (const u64 k : {3, 4, 5})
    rules.push_back(
        {fmt::format("odd multiples of {}", k), [k](u64 n) { return n % (2 * k) == k; }});
  return rules;
}

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> rules = make_rules();
  return rules;
}

bool gives_exactly(const Rule& rule, const std::vector<u64>& orders) {
  auto next = orders.begin();
  for (u64 n = orders.front(); next != orders.end(); ++n) {
    if (rule.covers(n) != (n == *next)) return false;
    if (n == *next) ++next;
  }
  return true;
}

// The words of the first rule that picks exactly `chosen` out of `tried`.
std::optional<std::string> rule_for(const std::vector<u64>& chosen, const std::vector<u64>& tried) {
  constexpr std::size_t min_orders = 3;
  if (chosen.size() < min_orders) return std::nullopt;
  // A rule may start late, as many properties cannot hold at the smallest orders.
  for (const u64 from : {u64{0}, chosen.front()}) {
    for (const Rule& rule : all_rules()) {
      std::vector<u64> predicted;
      std::ranges::copy_if(tried, std::back_inserter(predicted),
                           [&](u64 n) { return n >= from && rule.covers(n); });
      if (predicted == chosen)
        return from == 0 ? rule.words : fmt::format("{} from {}", rule.words, from);
    }
  }
  return std::nullopt;
}

// "orders 4, 5, 8 to 12", or "orders 6, 10, ..., 50"
std::string listed_orders(const std::vector<u64>& orders, const char* noun = "orders ") {
  Strings parts;
  for (const OrderRange& range : parse_orders(format_orders(orders))) {
    const auto [first, last, step] = range;
    if (range.count() < (step > 1 ? 5 : 4)) {
      for (u64 n = first; n <= last; n += step) parts.push_back(std::to_string(n));
    } else {
      parts.push_back(step == 1 ? fmt::format("{} to {}", first, last)
                                : fmt::format("{}, {}, ..., {}", first, first + step, last));
    }
  }
  return (orders.size() == 1 ? "order " : noun) + abridged(parts, max_listed, orders.size());
}

std::string describe_where(const std::vector<u64>& chosen, const std::vector<u64>& tried) {
  return rule_for(chosen, tried).value_or(listed_orders(chosen));
}

std::vector<u64> sides_of(std::span<const Shape> shapes) {
  std::vector<u64> sides(shapes.size());
  std::ranges::transform(shapes, sides.begin(), &Shape::side);
  return sides;
}

// Equal for shapes that differ only in their sides.
std::pair<ShapeKinds, unsigned> kind_and_dimensions(Shape shape) {
  return {shape.kind(), shape.dimensions()};
}

std::string describe_orders(const std::vector<u64>& orders, bool is_terse) {
  const char* noun = is_terse ? "" : "orders ";
  const bool is_one_range = parse_orders(format_orders(orders)).size() == 1;
  if (orders.size() <= max_listed || is_one_range) return listed_orders(orders, noun);
  for (const Rule& rule : all_rules())
    if (gives_exactly(rule, orders))
      return fmt::format("{} from {} to {}", rule.words, orders.front(), orders.back());
  return listed_orders(orders, noun);
}

}  // namespace

// Squares, and long lists of cubes or hypercubes, are given by their orders. Others are listed.
std::string describe_shapes(Shapes shapes, bool is_terse) {
  constexpr std::size_t max_written_out = 3;
  sort_by_kind(shapes);
  Strings parts, names;
  OrderedGroups<std::pair<std::string, Strings>> dimensions_by_orders;
  for (const auto group : group_adjacent(std::span(shapes), kind_and_dimensions)) {
    if (group[0].is_square()) {
      parts.push_back(describe_orders(sides_of(group), is_terse));
    } else if (group[0].is_rectangle() || group.size() <= max_written_out) {
      for (const Shape shape : group) names.push_back(to_string(shape));
    } else {
      const std::string orders = describe_orders(sides_of(group), false);
      dimensions_by_orders[orders].first = orders;
      dimensions_by_orders[orders].second.push_back(std::to_string(group[0].dimensions()));
    }
  }
  for (const auto& [orders, dimensions] : dimensions_by_orders.groups)
    parts.push_back(fmt::format("{} in {} dimensions", orders, join_in_prose(dimensions)));
  if (!names.empty())
    parts.push_back((is_terse            ? ""
                     : names.size() == 1 ? "shape "
                                         : "shapes ") +
                    abridged(names, max_listed, names.size()));
  return join(parts, ", and ");
}

std::string describe_failures(const Shapes& failing_shapes, const Shapes& tried_shapes) {
  if (kinds_of(tried_shapes) != LOSHU_SQUARES)
    return fmt::format("of its {} shapes, {}", tried_shapes.size(),
                       failing_shapes.size() == tried_shapes.size()
                           ? "all fail"
                           : "it fails at " + describe_shapes(failing_shapes));
  const std::vector<u64> failing = sides_of(failing_shapes), tried = sides_of(tried_shapes);
  std::vector<u64> passing;
  std::ranges::set_difference(tried, failing, std::back_inserter(passing));
  const std::string start = fmt::format("of its {} orders up to {}, ", tried.size(), tried.back());
  if (passing.empty()) return start + "all fail";
  const bool passes_are_simpler =
      !rule_for(failing, tried) && (rule_for(passing, tried) || passing.size() < failing.size());
  return start + (passes_are_simpler ? "it passes only at " + describe_where(passing, tried)
                                     : "it fails at " + describe_where(failing, tried));
}

}  // namespace loshu::host

#include "check/tester.hpp"
#include "model/digests.hpp"
#include "squares/known_squares.hpp"
#include "support/grouping.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// A related method, and the orders at which no other is more closely related.
struct RelativeAtOrders : Relative {
  Shapes orders;
};

std::string where_among(const Shapes& orders, const Shapes& tried) {
  return orders == tried && tried.size() > 1 ? "every order tried" : some_shapes(orders);
}

// The method that accounts for the most orders comes first, and each order is named only once.
Strings describe_repeats(std::vector<RelativeAtOrders> repeats, const Shapes& tried) {
  Strings lines;
  while (!repeats.empty()) {
    const RelativeAtOrders widest = std::ranges::max(
        repeats, {}, [](const RelativeAtOrders& one) { return one.orders.size(); });
    Strings likewise;
    for (RelativeAtOrders& other : repeats) {
      if (other.orders == widest.orders && other.method != widest.method)
        likewise.push_back(other.method);
      std::erase_if(other.orders,
                    [&](Shape n) { return std::ranges::count(widest.orders, n) > 0; });
    }
    std::erase_if(repeats, [](const RelativeAtOrders& one) { return one.orders.empty(); });
    lines.push_back(fmt::format("it repeats {}{} {}, at {}{}", widest.method,
                                widest.relation == Relation::aspect ? "," : "",
                                in_words(widest.relation), where_among(widest.orders, tried),
                                likewise.empty() ? "" : "; likewise " + join_in_prose(likewise)));
  }
  return lines;
}

}  // namespace

// There is only one square of order 1 or 3, so those say nothing.
Strings describe_novelty(const PluginTester& tester, const TestRuns& runs) {
  constexpr std::size_t max_orders = 24;
  if (!tester.method.takes(LOSHU_SQUARES))
    return {"not looked at: kinship is found only for squares; compare shows which methods agree"};
  KnownSquares known(tester.plugins, tester.settings, tester.method.name);
  OrderedGroups<RelativeAtOrders> repeats;
  Shapes tried, linear, relabelled, unrelated, unmatched;
  std::string formula;
  for (const Record& record : runs) {
    if (!record.shape.is_square() || record.shape.side() <= 3 || !record.verdict ||
        tried.size() == max_orders)
      continue;
    const auto kin = known.related_to(record, *record.verdict);
    if (!kin) continue;
    tried.push_back(record.shape);
    for (const Relative& relative : kin->closest()) {
      RelativeAtOrders& repeat =
          repeats[fmt::format("{} {}", name_of(relative.relation), relative.method)];
      static_cast<Relative&>(repeat) = relative;
      repeat.orders.push_back(record.shape);
    }
    if (const auto form = linear_form_of(*record.verdict)) {
      if (linear.empty()) formula = formula_of(record.shape.side(), *form);
      linear.push_back(record.shape);
    } else if (kin->is_relabelled_linear) {
      relabelled.push_back(record.shape);
    } else if (kin->empty() && record.shape.side() > 4) {
      (record.verdict->kinship ? unrelated : unmatched).push_back(record.shape);
    }
  }
  if (tried.empty())
    return {
        fmt::format("not looked at: it has no order from 4 to --up-to, which is {}", tester.bound)};

  Strings lines = describe_repeats(repeats.groups, tried);
  if (!linear.empty()) {
    lines.push_back(fmt::format(
        "it is linear, and so a step-and-break walk, at {}; at order {}, cell (i, j), from 0, is",
        where_among(linear, tried), linear[0].side()));
    lines.push_back(formula);
  }
  if (!relabelled.empty())
    lines.push_back(fmt::format("it is a linear square with its digits relabelled, at {}",
                                where_among(relabelled, tried)));
  if (std::ranges::count(tried, Shape(4)) > 0)
    lines.emplace_back(
        "all 880 magic squares of order 4 are known, and verify gives its place among them");
  if (!unrelated.empty()) {
    lines.push_back(
        fmt::format("new at {}: not linear, even with its digits relabelled, and related to no "
                    "square looked through",
                    some_shapes(unrelated)));
    lines.emplace_back("not looked for: relabelled digits together with reordered lines");
  }
  if (!unmatched.empty())
    lines.push_back(
        fmt::format("at {} it is no rotation or reflection of a square looked through; {}",
                    some_shapes(unmatched), where_kinship_is_known));
  lines.push_back(fmt::format("{}; tried {}", known.describe_search(), some_shapes(tried)));
  return lines;
}

}  // namespace loshu::host

// Merges statements that hold at several orders, so that each is said once.
#pragma once

#include "summary/order_patterns.hpp"
#include "support/grouping.hpp"

#include <algorithm>

namespace loshu::host {

class StatementGroups {
 public:
  // Call it with rising orders.
  void add(const std::string& text, u64 order) {
    statements_[text].first = text;
    statements_[text].second.push_back(order);
  }

  // "At orders 5, 7: TEXT." for each statement, the commonest first. `order_count` is how many
  // orders there are. If there is only one, it goes unsaid.
  Strings sentences(std::size_t order_count) && {
    std::ranges::stable_sort(statements_.groups, std::greater{},
                             [](const Statement& one) { return one.second.size(); });
    Strings lines;
    for (const auto& [text, orders] : statements_.groups)
      lines.push_back((orders.size() < order_count ? "At " + describe_orders(orders) + ": "
                       : order_count > 1           ? "At every order tried: "
                                                   : "") +
                      text + ".");
    return lines;
  }

 private:
  using Statement = std::pair<std::string, std::vector<u64>>;
  OrderedGroups<Statement> statements_;
};

}  // namespace loshu::host

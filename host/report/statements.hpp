// Statements that are made of several orders, each said once.
#pragma once

#include "report/rules.hpp"
#include "support/gathered.hpp"

#include <algorithm>

namespace loshu::host {

class Statements {
 public:
  // By rising order.
  void add(const std::string& text, u64 order) {
    made_[text].first = text;
    made_[text].second.push_back(order);
  }

  // "... at orders 5, 7", unless it is made of `all` orders. The commonest comes first.
  Words lines(std::size_t all = 0) && {
    std::ranges::stable_sort(made_.groups, std::greater{},
                             [](const Made& one) { return one.second.size(); });
    Words lines;
    for (const auto& [text, orders] : made_.groups)
      lines.push_back(orders.size() == all ? text : text + " at " + describe_orders(orders));
    return lines;
  }

 private:
  using Made = std::pair<std::string, std::vector<u64>>;
  Gathered<Made> made_;
};

}  // namespace loshu::host

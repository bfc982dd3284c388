// Merges statements that hold at several shapes, so that each is said once.
#pragma once

#include "support/grouping.hpp"
#include "support/order_patterns.hpp"

#include <algorithm>

namespace loshu::host {

class StatementGroups {
 public:
  // Call it with the smallest shape first.
  void add(const std::string& text, Shape shape) {
    Statement& statement = statements_[text];
    statement.text = text;
    statement.shapes.push_back(shape);
  }

  // "At orders 5, 7: TEXT." for each statement, the commonest first. `shape_count` is how many
  // shapes there are. If there is only one, it goes unsaid.
  Strings sentences(std::size_t shape_count) && {
    std::ranges::stable_sort(statements_.groups, std::greater{},
                             [](const Statement& one) { return one.shapes.size(); });
    Strings lines;
    for (const auto& [text, shapes] : statements_.groups)
      lines.push_back((shapes.size() < shape_count ? "At " + describe_shapes(shapes) + ": "
                       : shape_count > 1 ? "At every " + size_word(kinds_of(shapes)) + " tried: "
                                         : "") +
                      text + ".");
    return lines;
  }

 private:
  struct Statement {
    std::string text;
    Shapes shapes;
  };
  OrderedGroups<Statement> statements_;
};

}  // namespace loshu::host

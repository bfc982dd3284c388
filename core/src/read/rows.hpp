// Cuts text into rows of numbers and words, whatever punctuation is round them.
#pragma once

#include "read/input.hpp"

namespace loshu {

struct Row {
  u64 line = 1;
  u64 numbers = 0;             // they are the last cells of the store
  u64 words = 0;               // the label's included
  std::string label;           // the words before the first number, shortened
  bool labelled = false;       // and they are not just the name before a bracket
  bool only_rule = true;       // its words are all like ----+----
  bool closes = false;         // an outer bracket ends here, and with it any square
  bool meets_bracket = false;  // an opening one ends it
  std::string fault;           // the first reason why this cannot be a row of cells

  u64 fields() const { return numbers + words; }
};

void scan_rows(Input& input, CellStore& cells, const std::function<void(const Row&)>& on_row);

}  // namespace loshu

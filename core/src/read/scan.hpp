// Cuts text into rows. A row is a line, or what a bracket, a semicolon or LaTeX makes one.
#pragma once

#include "read/input.hpp"
#include "read/row.hpp"

namespace loshu {

struct RowSink {
  // The row's fields are the last in the store.
  std::function<void(Row&&)> add;
  // No square goes on past here, as at an outer bracket. The gap is what follows the last row.
  std::function<void(const Gap&)> end_block;
  // The brackets round the latest text have closed, so it is about nothing that follows.
  std::function<void()> end_text;
};

void scan_rows(Input& input, CellStore& store, const RowSink& sink);

}  // namespace loshu

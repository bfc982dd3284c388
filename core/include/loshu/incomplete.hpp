// A square with blanks, and what can be said of it already.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

struct IncompleteSquare {
  u64 order = 0;
  std::span<const i64> cells;  // row by row, with 0 for a blank
  std::vector<bool> is_blank;

  u64 blanks() const { return static_cast<u64>(std::ranges::count(is_blank, true)); }
};

// Those of the basic five that `required` rests on are tested as far as the cells go: full lines
// for their sums, and values for repeats and range. Having no problem does not make it solvable.
std::vector<Problem> problems_so_far(const IncompleteSquare& square, Properties required,
                                     const Scale& scale = {});

}  // namespace loshu

// A verified square with its sums, for a notebook.
#pragma once

#include "document/document.hpp"
#include "squares/inspect.hpp"

namespace loshu::host {

// A copy of a square's cells, row by row, with nullopt for a blank. Empty if it is too large to
// show.
struct ShownCells {
  static ShownCells of(const Square& square, const std::optional<IncompleteSquare>& incomplete);
  std::vector<std::optional<Wide>> values{};
};

// A grid for each layer, or a square's with any wrong sum marked; or a sentence, if there are too
// many.
Blocks verdict_grids(const Inspection& block, const ShownCells& cells);

}  // namespace loshu::host

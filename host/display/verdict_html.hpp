// One square's verdict, as a piece of HTML for a notebook.
#pragma once

#include "squares/inspect.hpp"

namespace loshu::host {

// A copy of a square's cells, row by row, with nullopt for a blank. Empty if it is too large to
// show.
struct ShownCells {
  static ShownCells of(const Square& square, const std::optional<IncompleteSquare>& incomplete);
  std::vector<std::optional<Wide>> values{};
};

// `lines` are what `verify` would print for the square.
std::string verdict_html(const Inspection& block, const Strings& lines, const ShownCells& cells);

}  // namespace loshu::host

// One square's verdict, as a piece of HTML for a notebook.
#pragma once

#include "squares/inspect.hpp"

namespace loshu::host {

// Row by row, with nothing for a blank. None if the square is too large to show.
struct ShownCells {
  static ShownCells of(const Square& square, const std::optional<IncompleteSquare>& incomplete);
  std::vector<std::optional<Wide>> values{};
};

// `lines` are what `verify` prints of it.
std::string verdict_html(const Inspection& block, const Words& lines, const ShownCells& cells);

}  // namespace loshu::host

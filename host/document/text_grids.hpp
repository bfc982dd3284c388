// Squares as lines of text. A marked cell has a star after it, and an empty one is a dot.
#pragma once

#include "document/document.hpp"

namespace loshu::host {

enum class Spacing { even, tight };  // tight columns are only as wide as each must be

// The lines all have one width.
Texts grid_lines(const Diagram& diagram, Spacing spacing);

// Sets the grids under their captions, as many across as fit. Returns the lines of each such band.
std::vector<Texts> side_by_side(const std::vector<Diagram>& grids, std::size_t width);

}  // namespace loshu::host

// Squares as lines of text. A marked cell has a star after it, and an empty one is a dot.
#pragma once

#include "document/document.hpp"

namespace loshu::host {

enum class Spacing { even, tight };  // tight columns are only as wide as each must be

// The lines all have one width.
Texts grid_lines(const Diagram& diagram, Spacing spacing);

// Small squares side by side. Two squares are compared.
Blocks as_numbers(const HeatMaps& maps);

}  // namespace loshu::host

// Diagrams as text, and the stages of a construction in each format.
#pragma once

#include <loshu/write.hpp>

#include "model/diagram.hpp"
#include "support/strings.hpp"

namespace loshu::host {

enum class Spacing { even, tight };  // tight columns are only as wide as each must be

// The diagram's rows as lines of equal width. A marked cell has a star after it, and an empty one
// is a dot.
Strings diagram_lines(const Diagram& diagram, Spacing spacing);

// Throws Error if stages cannot be shown at this order with these options.
void check_explainable(u64 order, const WriteOptions& options);

// The diagrams in the format of the options, with `between` between each two.
std::string written_diagrams(const std::vector<Diagram>& stages, const WriteOptions& options,
                             bool has_colour, std::string_view between = "\n");

// The same, with a number before each caption.
std::string written_stages(std::vector<Diagram> stages, const WriteOptions& options,
                           bool has_colour);

}  // namespace loshu::host

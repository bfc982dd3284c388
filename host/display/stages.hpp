// The stages of a construction, for `generate --explain` and for reports.
#pragma once

#include "document/render.hpp"

namespace loshu::host {

// Throws Error if stages cannot be shown at this shape with these options.
void check_explainable(Shape shape, const WriteOptions& options);

// Each stage, with a number before its caption.
Diagrams numbered_stages(std::vector<Diagram> stages);

}  // namespace loshu::host

// What a program printed in a job that failed, with the fault marked.
#pragma once

#include "document/document.hpp"

namespace loshu::host {

// The square that was read from it, or else its lines. With `details`, it has both if the lines
// hold words too.
std::vector<Evidence> marked_output(const ProgramOutput& output, Shape shape, bool details);

}  // namespace loshu::host

// A parameter of type `files` is given a pattern. Each file that matches gets a sweep of its own,
// labelled with its name. A manifest stores those sweeps, so it needs none of the files.
#pragma once

#include "config/sweep.hpp"
#include "support/files.hpp"

namespace loshu::host {

// One sweep, unless a pattern is given. Patterns start at `folder`. Throws Error, as it does for a
// pattern that matches nothing.
std::vector<Sweep> sweeps_of(const Catalogue& catalogue, MethodSpec method, std::vector<Axis> axes,
                             const fs::path& folder);

}  // namespace loshu::host

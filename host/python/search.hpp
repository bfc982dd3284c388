#pragma once

#include <pybind11/pybind11.h>

namespace loshu::host {

// Adds solve and Squares to the module.
void define_search(pybind11::module_& module);

}  // namespace loshu::host

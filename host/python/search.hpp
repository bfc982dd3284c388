#pragma once

#include <pybind11/pybind11.h>

namespace loshu::host {

// Adds the functions and the class that search to the module.
void define_search(pybind11::module_& module);

}  // namespace loshu::host

// An array's own integers as a square, in any width, byte order and layout. Nothing is copied.
#pragma once

#include <loshu/square.hpp>

#include <pybind11/pybind11.h>

#include <memory>

namespace loshu::host {

// The buffer must have that shape, and outlive the result. Returns null if its items are not
// integers.
std::unique_ptr<Square> square_over(const pybind11::buffer_info& buffer, Shape shape);

}  // namespace loshu::host

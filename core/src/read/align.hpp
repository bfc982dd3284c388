// Keeps the cells of touching rows in the same columns, where only spaces say which those are.
#pragma once

#include "read/row.hpp"

#include <span>

namespace loshu {

// For the last of `rows`, which is new, and the one above it.
void align_last(std::span<Row> rows);

}  // namespace loshu

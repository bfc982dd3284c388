// Sets of orders and shapes, in words.
#pragma once

#include "support/shapes.hpp"
#include "support/strings.hpp"

namespace loshu::host {

// "orders 3, 5, ..., 29", or a rule such as "orders not divisible by 2 or 3 from 5 to 49" if it
// gives exactly these, or else a short list. A terse list has only the numbers. Other shapes are
// listed, or given as "orders 3 to 9 in 3 dimensions". There must be at least one.
std::string describe_shapes(Shapes shapes, bool is_terse = false);

// "of its 63 orders up to 127, it fails at multiples of 3"
std::string describe_failures(const Shapes& failing_shapes, const Shapes& tried_shapes);

}  // namespace loshu::host

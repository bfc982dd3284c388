// Sets of orders, in words.
#pragma once

#include "support/strings.hpp"

namespace loshu::host {

// "orders 3, 5, ..., 29", or a rule such as "orders not divisible by 2 or 3 from 5 to 49" if it
// gives exactly these, or else a short list. A terse list has only the numbers. There must be at
// least one order, and they must be sorted.
std::string describe_orders(const std::vector<u64>& orders, bool is_terse = false);

// "of its 63 orders up to 127, it fails at multiples of 3"
std::string describe_failures(const std::vector<u64>& failing, const std::vector<u64>& tried);

}  // namespace loshu::host

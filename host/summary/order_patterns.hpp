// Sets of orders, in words.
#pragma once

#include "support/strings.hpp"

namespace loshu::host {

// "odd orders from 3 to 29" if those are exactly the orders, and otherwise a short list. The orders
// must be sorted, and there must be at least one.
std::string describe_orders(const std::vector<u64>& orders);

// "of its 63 orders up to 127, it fails at multiples of 3"
std::string describe_failures(const std::vector<u64>& failing, const std::vector<u64>& tried);

}  // namespace loshu::host

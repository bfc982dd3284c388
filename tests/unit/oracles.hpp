// The methods done step by step, as on paper. The plugins compute each cell directly instead.
#pragma once

#include "support.hpp"

namespace loshu::testing::oracle {

Rows walk(i64 n, i64 row, i64 col, std::pair<i64, i64> step, std::pair<i64, i64> turn);
Rows siamese(i64 n);
Rows ij_latin(i64 n);
Rows swap(i64 n);
Rows lux(const Rows& base);
Rows strachey(const Rows& base, bool edge);
Rows strachey_recursive(i64 n, bool outer);
Rows product(const Rows& outer, const Rows& inner);

// All 7,040 magic squares of order 4, from their rows.
std::vector<Rows> order_four();

}  // namespace loshu::testing::oracle

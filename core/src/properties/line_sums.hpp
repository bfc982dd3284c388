// A square's line sums as one list, for code that treats all its lines alike.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// The 2n + 2 sums: of the rows, then the columns, then the diagonal and the antidiagonal.
std::vector<Wide> all_sums(const LineSums& sums);

}  // namespace loshu

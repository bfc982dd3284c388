#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// One wrong cell, or two exchanged ones, if that accounts for the lines that lack the intended sum.
std::optional<std::string> likely_typo(const Square& square, const LineSums& sums, Wide intended);

}  // namespace loshu

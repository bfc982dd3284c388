// Guesses the slip that spoiled an almost magic square.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// Describes one wrong cell, or two exchanged cells, if that would account for the lines that lack
// the intended sum.
std::optional<std::string> likely_typo(const Square& square, const LineSums& sums, Wide intended);

}  // namespace loshu

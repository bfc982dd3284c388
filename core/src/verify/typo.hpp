// Guesses the slip that spoiled an almost magic square.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// Describes one wrong cell, or two exchanged cells, if putting that right gives a square that
// `meets_goal` accepts. The sums only suggest which repairs to try.
std::optional<std::string> likely_typo(const Square& square, const Verdict& verdict,
                                       const std::function<bool(const Square&)>& meets_goal);

}  // namespace loshu

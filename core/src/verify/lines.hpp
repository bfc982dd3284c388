// Decides from the line sums whether a square is magic, and reports the lines that are wrong.
#pragma once

#include <loshu/verify.hpp>

#include <functional>

namespace loshu {

// The sum that most lines have, if any two agree. In a tie, the sum of a normal square wins.
std::optional<Wide> most_common_sum(std::vector<Wide> sums, u64 order);

// Problems for the diagonals, and the first few rows and columns, that lack the intended sum. If
// no sum is intended, one problem names two lines that differ. `sums` is laid out as by all_sums,
// and only the lines that `should_check` accepts are used.
std::vector<Problem> wrong_sum_problems(const std::vector<Wide>& sums, std::optional<Wide> intended,
                                        const std::function<bool(u64 line)>& should_check,
                                        const Scale& scale);

// From verdict.sums, sets the constant, semi-magic and magic, and the wrong lines. The verdict must
// already say whether the square is normal.
void check_lines(Verdict& verdict);

}  // namespace loshu

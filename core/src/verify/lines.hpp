// Decides from the line sums whether an array is magic, and reports the lines that are wrong.
#pragma once

#include <loshu/verify.hpp>

#include <functional>

namespace loshu {

// The sum that most lines have, if any two agree. In a tie, the preferred one wins.
std::optional<Wide> most_common_sum(std::vector<Wide> sums, Wide preferred);

// Problems for the first few lines of each kind that lack the intended sum, which is a row's. If no
// sum is intended, one problem names two lines that differ. Only the lines that `should_check`
// accepts are used. It is given a line's number in all_sums.
std::vector<Problem> wrong_sum_problems(Shape shape, const LineSums& sums,
                                        std::optional<Wide> intended, const Scale& scale,
                                        const std::function<bool(u64 line)>& should_check = {});

// From verdict.sums, sets the constant, semi-magic and magic, and the wrong lines. The verdict must
// already say whether the array is normal.
void check_lines(Verdict& verdict);

}  // namespace loshu

#pragma once

#include <loshu/verify.hpp>

#include <functional>

namespace loshu {

// The sum that most lines have, if any two agree. In a tie, the sum of a normal square wins.
std::optional<Wide> usual_sum(std::vector<Wide> sums, u64 order);

// A few rows and columns, and the diagonals, that lack the intended sum. With none intended, two
// lines that differ. `sums` is as all_sums gives it, and only lines that `counts` accepts are used.
std::vector<Problem> lines_off(const std::vector<Wide>& sums, std::optional<Wide> intended,
                               const std::function<bool(u64 line)>& counts);

// From verdict.sums: the constant, semi-magic and magic, the lines that are off, the likely typo.
// The values must have been judged.
void judge_lines(const Square& square, Verdict& verdict);

}  // namespace loshu

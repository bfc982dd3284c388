// Problems that are worded alike for whole squares and for incomplete ones.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// The most problems of one kind that are reported.
inline constexpr std::size_t witnesses_per_kind = 5;

// Call this after adding the first few of `total` problems of one kind. If any were left out, the
// last one then says so, as in "...; 6 rows are wrong in all, with 1 more not listed".
void note_omitted(std::vector<Problem>& problems, u64 total, std::string_view what);

std::string_view name_of(Problem::Kind kind);

Problem out_of_range_problem(Place at, Wide value, Shape shape);
Problem repeated_problem(Wide value, const Scale& scale);

}  // namespace loshu

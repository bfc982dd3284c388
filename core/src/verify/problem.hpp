// Problems that are worded alike for whole squares and for incomplete ones.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

// The most problems of one kind that are reported.
inline constexpr std::size_t witnesses_per_kind = 5;

std::string_view name_of(Problem::Kind kind);

Problem out_of_range_problem(Place at, Wide value, u64 order);
Problem repeated_problem(Wide value);

}  // namespace loshu

// The witnesses that whole and incomplete squares share.
#pragma once

#include <loshu/verify.hpp>

namespace loshu {

inline constexpr std::size_t witnesses_per_kind = 5;

std::string_view name_of(Problem::Kind kind);

Problem out_of_range_problem(Place at, Wide value, u64 order);
Problem repeated_problem(Wide value);

}  // namespace loshu

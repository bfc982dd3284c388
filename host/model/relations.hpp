// Kinship in words.
#pragma once

#include <loshu/kinship.hpp>

#include <string>

namespace loshu::host {

// It follows "the same square": "with rows and columns reordered".
std::string_view in_words(Relation relation);

// "5((i + j + 3) mod 5) + (i + 2j + 1) mod 5 + 1"
std::string formula_of(u64 order, const LinearCoefficients& form);

inline constexpr std::string_view where_kinship_is_known =
    "kinship is found for normal squares up to order 256, unless properties is none";

}  // namespace loshu::host

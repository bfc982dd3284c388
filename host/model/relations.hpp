// Kinship in words.
#pragma once

#include <loshu/verify.hpp>

#include <string>

namespace loshu::host {

// It follows "the same square": "with rows and columns reordered".
std::string_view in_words(Relation relation);

// Nothing if the square is not linear, or its kinship is unknown.
inline std::optional<LinearCoefficients> linear_form_of(const Verdict& verdict) {
  return verdict.kinship ? verdict.kinship->linear_form : std::nullopt;
}

// "5((i + j + 3) mod 5) + (i + 2j + 1) mod 5 + 1"
std::string formula_of(u64 order, const LinearCoefficients& form);

inline constexpr std::string_view where_kinship_is_known =
    "kinship is found for normal squares up to order 256, unless properties is none";

}  // namespace loshu::host

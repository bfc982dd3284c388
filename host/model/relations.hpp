// Kinship in words.
#pragma once

#include <loshu/verify.hpp>

#include <string>

namespace loshu::host {

// What places a square in its classes, without the rest of its verdict.
struct Digests {
  static Digests of(const Verdict& verdict);
  // As Verdict::digest_up_to.
  std::optional<u64> up_to(Relation relation) const {
    const bool is_known = has_kinship || relation <= Relation::aspect;
    return is_known ? std::optional(by_relation.at(static_cast<std::size_t>(relation)))
                    : std::nullopt;
  }

  std::array<u64, all_relations.size()> by_relation{};
  bool has_kinship = false, is_linear = false;
};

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

// The digests that tell how two squares are related, and the words for those relations.
#pragma once

#include <loshu/verify.hpp>

#include <string>

namespace loshu::host {

// A square's digest under each Relation, without the rest of its verdict.
struct Digests {
  static Digests of(const Verdict& verdict);
  // Equal for two squares that are so related. Nothing if it is not known.
  std::optional<u64> up_to(Relation relation) const {
    const bool is_known = has_kinship || relation <= Relation::aspect;
    return is_known ? std::optional(by_relation.at(static_cast<std::size_t>(relation)))
                    : std::nullopt;
  }

  std::array<u64, all_relations.size()> by_relation{};
  bool has_kinship = false;  // the torus, lines and family digests are known
};

// Completes the phrase "the same square ...", as with "with rows and columns reordered".
std::string_view in_words(Relation relation);

// Nothing if the square is not linear, or its kinship is unknown.
inline std::optional<LinearCoefficients> linear_form_of(const Verdict& verdict) {
  return verdict.kinship ? verdict.kinship->linear_form : std::nullopt;
}

// The formula for a linear square's cell (i, j): "5((i + j + 3) mod 5) + (i + 2j + 1) mod 5 + 1"
std::string formula_of(u64 order, const LinearCoefficients& form);

inline constexpr std::string_view where_kinship_is_known =
    "kinship is found for normal squares up to order 256, unless properties is none";

}  // namespace loshu::host

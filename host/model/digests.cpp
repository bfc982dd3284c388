#include "model/digests.hpp"

#include "support/strings.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string digit_formula(u64 order, u64 of_row, u64 of_col, u64 constant) {
  Strings terms;
  for (const auto& [factor, name] : {std::pair{of_row, "i"}, {of_col, "j"}})
    if (factor > 0) terms.push_back(factor == 1 ? name : fmt::format("{}{}", factor, name));
  if (constant > 0 || terms.empty()) terms.push_back(std::to_string(constant));
  return fmt::format("({}) mod {}", join(terms, " + "), order);
}

}  // namespace

Digests Digests::of(const Verdict& verdict) {
  Digests digests{{}, verdict.kinship.has_value()};
  std::ranges::transform(all_relations, digests.by_relation.begin(), [&](Relation relation) {
    return verdict.digest_up_to(relation).value_or(0);
  });
  return digests;
}

std::string_view in_words(Relation relation) {
  constexpr std::array<std::string_view, 6> words{
      "exactly",
      "rotated or reflected",
      "with rows and columns shifted cyclically round the edges (and perhaps turned or mirrored)",
      "with rows and columns reordered (and perhaps mirrored)",
      "up to complement, exchanged digits, transposition and reordered lines (one family)",
      "with its digits relabelled (and perhaps exchanged, turned or mirrored)"};
  return words.at(static_cast<std::size_t>(relation));
}

std::string formula_of(u64 order, const LinearCoefficients& form) {
  const auto [a, b, c, d, e, f] = form;
  return fmt::format("{}({}) + {} + 1", order, digit_formula(order, a, b, c),
                     digit_formula(order, d, e, f));
}

}  // namespace loshu::host

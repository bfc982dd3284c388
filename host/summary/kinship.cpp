#include "summary/kinship.hpp"

#include "support/grouping.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using SquareGroup = std::vector<const NamedSquare*>;

std::vector<SquareGroup> classes_of(const NamedSquares& squares, Relation relation) {
  OrderedGroups<SquareGroup, u64> gathered;
  for (const NamedSquare& square : squares)
    if (const auto digest = square.digests.up_to(relation)) gathered[*digest].push_back(&square);
  return std::move(gathered.groups);
}

// "lux is", or "lux and swap are"
std::string subject_of(const SquareGroup& group) {
  constexpr std::size_t limit = 8;
  Strings names;
  for (const NamedSquare* square : take_first(group, limit + 1)) names.push_back(square->name);
  return (group.size() > limit ? abridged(names, limit, group.size()) : join_in_prose(names)) +
         (group.size() == 1 ? " is" : " are");
}

std::string predicate_of(Relation relation) {
  if (relation == Relation::aspect) return "rotations or reflections of each other";
  return fmt::format("the same square {}", in_words(relation));
}

u64 count_distinct(std::vector<u64> digests) {
  std::ranges::sort(digests);
  return static_cast<u64>(std::unique(digests.begin(), digests.end()) - digests.begin());
}

}  // namespace

Strings relations_among(const NamedSquares& squares, Relation loosest) {
  Strings lines;
  NamedSquares one_of_each;
  for (const SquareGroup& identical : classes_of(squares, Relation::identical)) {
    if (identical.size() > 1) lines.push_back(subject_of(identical) + " identical");
    one_of_each.push_back(*identical[0]);
  }
  for (std::size_t k = 1; k <= static_cast<std::size_t>(loosest); ++k) {
    const Relation relation = all_relations[k], closer = all_relations[k - 1];
    for (const SquareGroup& group : classes_of(one_of_each, relation)) {
      const auto is_closer = [&](const NamedSquare* square) {
        return square->digests.up_to(closer) == group[0]->digests.up_to(closer);
      };
      if (!std::ranges::all_of(group, is_closer))
        lines.push_back(fmt::format("{} {}", subject_of(group), predicate_of(relation)));
    }
  }
  return lines;
}

Strings describe_unrelated(const NamedSquares& squares, const std::string& noun) {
  const bool is_known = std::ranges::all_of(
      squares, [](const NamedSquare& square) { return square.digests.has_kinship; });
  SquareGroup alone;
  for (const SquareGroup& group :
       classes_of(squares, is_known ? Relation::family : Relation::aspect))
    if (group.size() == 1) alone.push_back(group[0]);
  if (alone.empty() || squares.size() < 2) return {};
  if (alone.size() < squares.size())
    return {subject_of(alone) +
            (is_known ? " related to no other" : " no rotation or reflection of any other")};
  return {is_known ? "the squares are unrelated, even by reordering, complement or exchanged digits"
                   : "the " + noun + "s all differ, even when rotated or reflected"};
}

void ClassCounter::add(const Digests& square) {
  ++squares_;
  const auto [identical, aspect, torus, lines, family] = square.by_relation;
  if (!canonical_digests_.insert(aspect).second || !square.has_kinship) return;
  by_torus_.push_back(torus);
  by_lines_.push_back(lines);
  by_family_.push_back(family);
}

std::string ClassCounter::describe(const std::string& noun) const {
  return fmt::format("{}: {}; {}", pluralize(squares_, noun), describe_aspects(),
                     describe_kinship());
}

std::string ClassCounter::describe_aspects() const {
  return fmt::format("{} distinct up to rotation and reflection",
                     format_count(canonical_digests_.size()));
}

std::string ClassCounter::describe_kinship() const {
  if (by_torus_.empty()) return std::string(where_kinship_is_known);
  const u64 families = count_distinct(by_family_);
  std::string counts =
      fmt::format("{} with cyclic shifts too, {} with any reordering of lines, {} {}",
                  format_count(count_distinct(by_torus_)), format_count(count_distinct(by_lines_)),
                  format_count(families), families == 1 ? "family" : "families");
  if (by_torus_.size() == canonical_digests_.size()) return counts;
  return fmt::format("of the {} whose kinship is known, {}; {}", format_count(by_torus_.size()),
                     counts, where_kinship_is_known);
}

}  // namespace loshu::host

#include "squares/known_squares.hpp"

#include "config/sweep.hpp"
#include "support/grouping.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_variants = 2000;  // of one method at one order

// For each parameter of the type: its default first, then each other value.
std::vector<Axis> axes_of(const MethodInfo& method, ParameterType type, const Strings& bases) {
  std::vector<Axis> axes;
  for (const ParameterInfo& parameter : method.parameters) {
    if (parameter.type != type) continue;
    Axis& axis = axes.emplace_back(Axis{parameter.name, "", {{}}});
    for (const std::string& value : type == ParameterType::choice ? parameter.choices : bases)
      if (value != parameter.default_value) axis.values.push_back({{parameter.name, value}});
  }
  return axes;
}

// Nothing if there are too many.
std::vector<Variant> variants_of(const Catalogue& catalogue, const Variant& start,
                                 std::vector<Axis> axes, std::size_t limit) {
  const Sweep sweep{.only = start,
                    .method = MethodSpec(start.spec),
                    .axes = std::move(axes),
                    .catalogue = &catalogue};
  constexpr u64 any_order = 1;  // no axis has a range
  std::vector<Variant> variants;
  if (sweep.size(any_order) <= limit)
    sweep.for_each(any_order, [&](const Variant& variant) { variants.push_back(variant); });
  return variants;
}

}  // namespace

std::vector<Relative> RelatedMethods::closest() const {
  std::vector<Relative> all = relatives;
  for (const auto& [method, transform] : matches)
    all.push_back({method, transform.number() == 0 ? Relation::identical : Relation::aspect});
  if (all.empty()) return all;
  const auto rank = [](const Relative& one) {
    return std::pair(one.relation, one.method.find(':') != std::string::npos);
  };
  const auto best = rank(std::ranges::min(all, {}, rank));
  std::erase_if(all, [&](const Relative& one) { return rank(one) != best; });
  return all;
}

KnownSquares::KnownSquares(Plugins& plugins, Settings settings, std::string left_out)
    : plugins_(plugins), settings_(std::move(settings)), left_out_(std::move(left_out)) {}

// Each combination of choices, and if that covers the order, each combination of bases with it.
// Returns false if it could not try them all.
bool KnownSquares::add_variants(const MethodInfo& method, u64 order,
                                std::vector<Candidate>& candidates) {
  const Catalogue& catalogue = plugins_.catalogue();
  Strings bases;
  for (const MethodInfo& base : catalogue.methods())
    if (base.is_bundled() && base.takes(LOSHU_SQUARES) && base.runs_by_default() &&
        base.name != left_out_)
      bases.push_back(base.name);

  bool has_answered = true;
  const auto add = [&](std::span<const Variant> variants, bool has_other_base) {
    const auto reply = plugins_.survey(
        Identify{{variants[0], order, settings_}, {variants.begin(), variants.end()}});
    has_answered = reply.passed();
    const std::size_t before = candidates.size();
    for (std::size_t k = 0; k < std::min(reply.answer.size(), variants.size()); ++k)
      if (const auto& identity = reply.answer[k])
        candidates.push_back({*identity, {variants[k], order, settings_}, has_other_base});
    return candidates.size() > before;
  };

  const Variant plain = resolve_variant(catalogue, MethodSpec(escaped(method.name)));
  const auto combinations =
      variants_of(catalogue, plain, axes_of(method, ParameterType::choice, {}), max_variants);
  bool is_exhaustive = !combinations.empty();
  for (const Variant& variant : is_exhaustive ? combinations : std::vector{plain}) {
    if (!has_answered || !add({&variant, 1}, false)) continue;
    const auto with_bases =
        variants_of(catalogue, variant, axes_of(method, ParameterType::method, bases),
                    max_variants / std::max<std::size_t>(combinations.size(), 1));
    is_exhaustive &= !with_bases.empty();
    if (with_bases.size() > 1) add(std::span(with_bases).subspan(1), true);
  }
  return is_exhaustive && has_answered;
}

std::vector<KnownSquares::Candidate>& KnownSquares::candidates_at(u64 order) {
  const auto [found, added] = by_order_.try_emplace(order);
  if (!added) return found->second;
  for (const MethodInfo& method : plugins_.catalogue().methods()) {
    if (method.name == left_out_ || !method.runs_by_default() || !method.takes(LOSHU_SQUARES))
      continue;
    searched_.insert(method.name);
    if (!add_variants(method, order, found->second)) cut_short_.insert(method.name);
  }
  return found->second;
}

// Three cells rule out most large squares. The rest are built, once each, for their digests.
std::optional<Relation> KnownSquares::relation_to(Candidate& candidate, const Signature& square) {
  if (candidate.opening == square.opening) {
    if (!candidate.canonical_digest)
      candidate.canonical_digest = plugins_.survey(TakeDigest{candidate.job}).answer;
    if (candidate.canonical_digest == square.canonical_digest) return Relation::aspect;
  }
  const auto &theirs = candidate.kinship, &ours = square.kinship;
  if (!theirs || !ours || !candidate.digits || !square.digits) return std::nullopt;
  if (theirs->family_digest != ours->family_digest)
    return candidate.digits->digest == square.digits->digest ? std::optional(Relation::digits)
                                                             : std::nullopt;
  if (theirs->torus_digest == ours->torus_digest) return Relation::torus;
  return theirs->lines_digest == ours->lines_digest ? Relation::lines : Relation::family;
}

RelatedMethods KnownSquares::related_to(u64 order, const Signature& square) {
  using Related = std::pair<const Candidate*, Relation>;
  std::vector<Related> related;
  std::optional<Relation> closest_plain;
  for (Candidate& candidate : candidates_at(order)) {
    const auto relation = relation_to(candidate, square);
    if (!relation) continue;
    if (!candidate.has_other_base)
      closest_plain = std::min(*relation, closest_plain.value_or(*relation));
    related.emplace_back(&candidate, *relation);
  }
  std::erase_if(related, [&](const Related& one) {
    return one.first->has_other_base && closest_plain && *closest_plain <= one.second;
  });

  RelatedMethods kin{.is_relabelled_linear = square.digits && square.digits->is_linear &&
                                             square.kinship && !square.kinship->linear_form};
  const auto method_of = [](const Related& one) -> const std::string& {
    return one.first->job.variant.method;
  };
  for (const auto variants : group_adjacent(std::span(related), method_of)) {
    const auto [candidate, relation] = *std::ranges::min_element(variants, {}, &Related::second);
    const std::string& spec = candidate->job.variant.spec;
    if (relation != Relation::aspect) {
      kin.relatives.push_back({spec, relation});
    } else {
      kin.matches.push_back(
          {spec, order == 1 ? Aspect{} : aspect_between(candidate->frenicle, square.frenicle)});
    }
  }
  return kin;
}

std::optional<RelatedMethods> KnownSquares::related_to(const Job& job, const Verdict& verdict) {
  const auto reply = plugins_.ask(Identify{job});
  std::optional<Signature> own = reply.passed() ? reply.answer[0] : std::nullopt;
  if (!own) return std::nullopt;
  own->canonical_digest = verdict.canonical_digest;
  return related_to(job.shape.side(), *own);
}

std::string KnownSquares::describe_search() const {
  u64 squares = 0;
  for (const auto& [order, candidates] : by_order_) squares += candidates.size();
  return fmt::format(
      "looked through {} from {}, with all their choices and each bundled method as a base, but "
      "integer parameters only at their defaults{}",
      pluralize(squares, "square"), pluralize(searched_.size(), "method"),
      cut_short_.empty() ? ""
                         : "; not all could be tried for " +
                               join_in_prose({cut_short_.begin(), cut_short_.end()}));
}

}  // namespace loshu::host

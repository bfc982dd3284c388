#include "squares/known_squares.hpp"

#include "config/sweep.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t most_variants = 2000;  // of one method at one order

// For each parameter of the type: its default first, then each other value.
std::vector<Axis> axes_of(const MethodInfo& method, ParameterType type, const Words& bases) {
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
std::vector<Choice> variants_of(const Catalogue& catalogue, const Choice& choice,
                                std::vector<Axis> axes, std::size_t most) {
  const Sweep sweep{.only = choice,
                    .method = MethodText(choice.spec),
                    .axes = std::move(axes),
                    .catalogue = &catalogue};
  constexpr u64 any_order = 1;  // no axis has a range
  std::vector<Choice> variants;
  if (sweep.size(any_order) <= most)
    sweep.for_each(any_order, [&](const Choice& variant) { variants.push_back(variant); });
  return variants;
}

}  // namespace

std::vector<Relative> Kin::closest() const {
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

KnownSquares::KnownSquares(Workers& workers, Settings settings, std::string left_out)
    : workers_(workers), settings_(settings), left_out_(std::move(left_out)) {}

// Each combination of choices, and if that covers the order, each combination of bases with it.
// Returns false if it could not try them all.
bool KnownSquares::add_variants(const MethodInfo& method, u64 order,
                                std::vector<Candidate>& candidates) {
  const Catalogue& catalogue = workers_.catalogue();
  Words bases;
  for (const MethodInfo& base : catalogue.methods())
    if (base.priority && base.is_among_all() && base.name != left_out_) bases.push_back(base.name);

  bool is_sound = true;
  const auto add = [&](std::span<const Choice> choices, bool has_other_base) {
    const auto reply = workers_.ask_in_passing(
        Identify{{choices[0], order, settings_}, {choices.begin(), choices.end()}});
    is_sound = reply.passed();
    const std::size_t before = candidates.size();
    for (std::size_t k = 0; k < std::min(reply.answer.size(), choices.size()); ++k)
      if (const auto& identity = reply.answer[k])
        candidates.push_back({*identity, {choices[k], order, settings_}, has_other_base});
    return candidates.size() > before;
  };

  const Choice plain = choose(catalogue, MethodText(escaped(method.name)));
  const auto choices =
      variants_of(catalogue, plain, axes_of(method, ParameterType::choice, {}), most_variants);
  bool is_whole = !choices.empty();
  for (const Choice& choice : is_whole ? choices : std::vector{plain}) {
    if (!is_sound || !add({&choice, 1}, false)) continue;
    const auto with_bases =
        variants_of(catalogue, choice, axes_of(method, ParameterType::method, bases),
                    most_variants / std::max<std::size_t>(choices.size(), 1));
    is_whole &= !with_bases.empty();
    if (with_bases.size() > 1) add(std::span(with_bases).subspan(1), true);
  }
  return is_whole && is_sound;
}

std::vector<KnownSquares::Candidate>& KnownSquares::candidates_at(u64 order) {
  const auto [found, added] = by_order_.try_emplace(order);
  if (!added) return found->second;
  for (const MethodInfo& method : workers_.catalogue().methods()) {
    if (method.name == left_out_ || !method.is_among_all()) continue;
    searched_.insert(method.name);
    if (!add_variants(method, order, found->second)) cut_short_.insert(method.name);
  }
  return found->second;
}

// Three cells rule out most large squares. The rest are built, once each, for their digests.
std::optional<Relation> KnownSquares::relation_to(Candidate& candidate, const Identity& square) {
  if (candidate.opening == square.opening) {
    if (!candidate.canonical_digest)
      candidate.canonical_digest = workers_.ask_in_passing(TakeDigest{candidate.job}).answer;
    if (candidate.canonical_digest == square.canonical_digest) return Relation::aspect;
  }
  const auto &theirs = candidate.kinship, &ours = square.kinship;
  if (!theirs || !ours || theirs->family_digest != ours->family_digest) return std::nullopt;
  if (theirs->torus_digest == ours->torus_digest) return Relation::torus;
  return theirs->lines_digest == ours->lines_digest ? Relation::lines : Relation::family;
}

Kin KnownSquares::kin_of(u64 order, const Identity& square) {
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

  Kin kin;
  for (auto first = related.begin(), last = first; first != related.end(); first = last) {
    last = std::find_if(first, related.end(), [&](const Related& other) {
      return other.first->job.choice.method != first->first->job.choice.method;
    });
    const auto [candidate, relation] = *std::ranges::min_element(first, last, {}, &Related::second);
    const std::string& spec = candidate->job.choice.spec;
    if (relation != Relation::aspect) {
      kin.relatives.push_back({spec, relation});
    } else {
      kin.matches.push_back(
          {spec, order == 1 ? Aspect{} : aspect_between(candidate->frenicle, square.frenicle)});
    }
  }
  return kin;
}

Identity identity_of(const Square& square, const Verdict& verdict) {
  Identity identity{verdict.frenicle, {}, verdict.canonical_digest, verdict.kinship};
  std::ranges::transform(Corners::places(verdict.frenicle, square.order()),
                         identity.opening.begin(),
                         [&](Place at) { return square.cell(at.row, at.col); });
  return identity;
}

std::optional<Kin> KnownSquares::kin_of(const Job& job, const Verdict& verdict) {
  const auto reply = workers_.ask(Identify{job});
  std::optional<Identity> own = reply.passed() ? reply.answer[0] : std::nullopt;
  if (!own) return std::nullopt;
  own->canonical_digest = verdict.canonical_digest;
  return kin_of(job.order, *own);
}

std::string KnownSquares::describe_search() const {
  u64 squares = 0;
  for (const auto& [order, candidates] : by_order_) squares += candidates.size();
  return fmt::format(
      "looked through {} from {}, with all their choices and each bundled method as a base, but "
      "integer parameters only at their defaults{}",
      counted(squares, "square"), counted(searched_.size(), "method"),
      cut_short_.empty()
          ? ""
          : "; not all could be tried for " + listed({cut_short_.begin(), cut_short_.end()}));
}

}  // namespace loshu::host

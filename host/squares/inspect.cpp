#include "squares/inspect.hpp"

#include "support/errors.hpp"

namespace loshu::host {

std::string Inspection::describe_lack() const {
  const Properties undecided = lacking & verdict.undecided;
  if (undecided.empty()) return "it is not " + listed(lacking.names(), "or");
  return listed(undecided.names()) + " could not be decided within the memory limit";
}

Outcome Inspection::outcome() const {
  if (lacking.empty()) return {};
  return {Status::fail, describe_lack() + ": " + verdict.headline()};
}

Inspection Inspector::inspect(const Matrix& square, const std::string& source, u64 index) {
  VerifyOptions options = settings.verify_options();
  options.properties = options.properties | required;
  options.memory_held = square.cell_count() * sizeof(i64);
  Inspection found{source, index, located(name_of_source(source), [&] {
                     return verify_with_advice(square, options);
                   })};
  found.lacking = required - found.verdict.holds;
  if (found.verdict.holds.has_all(normal_magic)) found.matches = matches_of(square, found.verdict);
  return found;
}

std::vector<Inspector::Candidate>& Inspector::candidates(u64 order) {
  const auto [found, added] = by_order.try_emplace(order);
  if (!added) return found->second;
  if (!workers) workers = std::make_unique<Workers>(front_end, worker_options);
  for (const Choice& choice : default_choices(workers->catalogue())) {
    const Job job{choice, order, settings};
    if (const auto corners = workers->ask_in_passing(ReadCorners{job}); corners.passed())
      found->second.push_back({corners.answer, job});
  }
  return found->second;
}

// Three cells rule out most methods. The rest are built, once each, for their digests.
std::vector<Match> Inspector::matches_of(const Square& square, const Verdict& verdict) {
  std::vector<Match> matches;
  const Corners::Opening opening = Corners(square).openings.at(verdict.frenicle.number());
  for (Candidate& candidate : candidates(square.order())) {
    if (candidate.opening != opening) continue;
    if (!candidate.canonical_digest)
      candidate.canonical_digest = workers->ask_in_passing(TakeDigest{candidate.job}).answer;
    if (candidate.canonical_digest != verdict.canonical_digest) continue;
    matches.push_back(
        {candidate.job.choice.method,
         square.order() == 1 ? Aspect{} : aspect_between(candidate.frenicle, verdict.frenicle)});
  }
  return matches;
}

}  // namespace loshu::host

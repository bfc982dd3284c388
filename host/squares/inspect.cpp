#include "squares/inspect.hpp"

#include "squares/small_squares.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string why_it_fails(const Verdict& verdict, Properties required, Properties lacking) {
  if (const Properties undecided = lacking & verdict.undecided; !undecided.empty())
    return listed(undecided.names()) + " could not be decided within the memory limit";
  const Properties in_headline = normal_magic | Properties{Property::semi_magic};
  if (!(in_headline & (with_prerequisites(required) - verdict.holds)).empty())
    return verdict.headline(required);
  return "it is not " + listed(lacking.names(), "or");
}

}  // namespace

const std::string& name_of(BlockStatus status) {
  static const Words names{"pass", "fail", "incomplete", "unreadable"};
  return names.at(static_cast<std::size_t>(status));
}

std::vector<ReadNote> Inspector::inspect_all(const ByteSource& bytes, const std::string& source,
                                             Layout layout, const InspectionSink& sink) {
  const auto deliver = [&](Inspection& found, const Square* square) {
    if (square != nullptr && found.verdict->holds.has_all(normal_magic))
      found.matches = matches_of(*square, *found.verdict);
    sink(std::move(found));
  };
  SmallSquares waiting(
      settings.threads, [&](Inspection& found, const Matrix& square) { judge(square, found); },
      [&](Inspection& found, const Matrix& square) { deliver(found, &square); });

  u64 index = 0;
  const auto inspect = [&](const ReadBlock& block) {
    Inspection found{source, ++index, block.line, block.title};
    const auto* square = std::get_if<Matrix>(&block.content);
    if (square != nullptr && square->order() <= SmallSquares::largest_order)
      return waiting.add(std::move(found), *square);
    waiting.finish();
    std::visit([&](const auto& content) { judge(content, found); }, block.content);
    deliver(found, square);
  };
  try {
    auto notes = read_blocks(bytes, {name_of_source(source), layout, settings.memory}, inspect);
    waiting.finish();
    return notes;
  } catch (const Error&) {
    waiting.finish();  // what was read before the fault still gets its answer
    throw;
  }
}

void Inspector::judge(const Matrix& square, Inspection& found) const {
  VerifyOptions options = settings.verify_options();
  options.memory_held = square.cell_count() * sizeof(i64);
  found.order = square.order();
  found.blanks = 0;
  Verdict& verdict = found.verdict.emplace(located(name_of_source(found.source), [&] {
    return verify_with_advice(square, options, required - Properties::basic());
  }));
  if (verdict.holds.has(Property::multiplicative)) found.product = first_row_product(square);

  if (!verdict.problems.empty()) {
    const Properties needed = with_prerequisites(required);
    std::erase_if(verdict.problems, [&](const Problem& fault) { return !fault.concerns(needed); });
    if (!needed.has(Property::semi_magic)) verdict.likely_typo.reset();
  }
  found.lacking = required - verdict.holds;
  if (found.lacking.empty()) return;
  found.status = BlockStatus::fail;
  found.reason = why_it_fails(verdict, required, found.lacking);
}

void Inspector::judge(const IncompleteSquare& square, Inspection& found) const {
  found.order = square.order;
  found.blanks = square.blanks();
  found.problems_so_far = problems_so_far(square, required);
  found.status = BlockStatus::incomplete;
  found.reason = fmt::format(
      "incomplete square of order {}, with {}; {}", square.order, counted(square.blanks(), "blank"),
      found.problems_so_far.empty() ? "nothing is wrong so far" : "it is wrong already");
}

void Inspector::judge(const Error& unreadable, Inspection& found) {
  found.status = BlockStatus::unreadable;
  found.reason = with_advice(unreadable);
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
  Corners::Opening opening;
  std::ranges::transform(Corners::places(verdict.frenicle, square.order()), opening.begin(),
                         [&](Place at) { return square.cell(at.row, at.col); });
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

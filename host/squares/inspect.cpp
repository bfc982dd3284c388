#include "squares/inspect.hpp"

#include <loshu/search.hpp>

#include "model/hash.hpp"
#include "squares/inspection_measurer.hpp"
#include "squares/inspection_pipeline.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::string why_it_fails(const Verdict& verdict, Properties required, Properties lacking) {
  if (auto reason = why_undefined(verdict.shape, lacking)) return std::move(*reason);
  if (const Properties undecided = lacking & verdict.undecided; !undecided.empty())
    return join_in_prose(undecided.names()) + " could not be decided within the memory limit";
  const Properties in_headline = normal_magic | Properties{Property::semi_magic};
  if (!(in_headline & (with_prerequisites(required) - verdict.holds)).empty())
    return verdict.headline(required);
  return "it is not " + join_in_prose(lacking.names(), "or");
}

}  // namespace

// Moving a magic square's lines can spoil only its diagonals.
bool may_have_relatives(const Verdict& verdict) {
  if (!verdict.shape.is_square()) return false;
  return verdict.holds.has_all(normal_magic) ||
         (verdict.kinship && verdict.holds.has(Property::semi_magic));
}

const std::string& name_of(BlockStatus status) {
  static const Strings names{"pass", "fail", "incomplete", "unreadable"};
  return names.at(static_cast<std::size_t>(status));
}

std::vector<ReadNote> Inspector::inspect_all(const ByteSource& bytes, const std::string& source,
                                             const ReadOptions& options,
                                             const InspectionSink& sink) {
  std::optional<InspectionMeasurer> measurer;
  if (!settings.measures.empty()) measurer.emplace(loaded_plugins(), settings, sink);
  const auto deliver = [&](Inspection& found, const Square* square) {
    if (square != nullptr && may_have_relatives(*found.verdict))
      find_related(signature_of(*square, *found.verdict), found);
    if (measurer)
      measurer->add(std::move(found), square);
    else
      sink(std::move(found));
  };
  InspectionPipeline pipeline(
      settings.threads, [&](Inspection& found, const Matrix& square) { judge(square, found); },
      [&](Inspection& found, const Matrix& square) { deliver(found, &square); });

  u64 index = 0;
  const auto inspect = [&](const ReadBlock& block) {
    Inspection found{source, ++index, block.line, block.title};
    if (block.range) found.range = block.range->name();
    found.wrong_sums = block.wrong_sums;
    found.scale = block.scale;
    const auto* square = std::get_if<Matrix>(&block.content);
    if (square != nullptr && square->cell_count() <= InspectionPipeline::max_cells)
      return pipeline.add(std::move(found), *square);
    pipeline.finish();
    std::visit([&](const auto& content) { judge(content, found); }, block.content);
    deliver(found, square);
  };
  const auto finish = [&] {
    pipeline.finish();
    if (measurer) measurer->flush();
  };
  try {
    auto notes = read_blocks(bytes, options, inspect);
    finish();
    return notes;
  } catch (const Error&) {
    finish();  // what was read before the fault still gets its answer
    throw;
  }
}

Plugins& Inspector::loaded_plugins() {
  if (!plugins) plugins = std::make_unique<Plugins>(front_end, plugin_options);
  return *plugins;
}

void Inspector::find_related(const Signature& square, Inspection& found) {
  if (!known) known.emplace(loaded_plugins(), settings);
  found.kin = known->related_to(found.shape.value().side(), square);
}

void Inspector::judge(const Matrix& square, Inspection& found) const {
  VerifyOptions options = settings.verify_options();
  options.memory_held = square.cell_count() * sizeof(i64);
  judge(square, found, options);
}

void Inspector::judge(const Square& square, Inspection& found, VerifyOptions options) const {
  options.tile_cols = 1024;  // these cells are in memory, where wide tiles are read fastest
  options.scale = found.scale;
  // Fractions cannot be normal, so a typo is named if fixing it gives the other properties.
  options.typo_goal = found.scale.is_whole() ? required : required - Properties{Property::normal};
  found.shape = square.shape();
  found.blanks = 0;
  Verdict& verdict = found.verdict.emplace(with_context(name_of_source(found.source), [&] {
    return verify_with_advice(square, options, required - Properties::basic());
  }));
  // Otherwise 1/2, 1, 3/2, ... would have the digests of the square on 1, 2, 3, ...
  if (!found.scale.is_whole())
    for (u64* digest : {&verdict.digest, &verdict.canonical_digest})
      *digest = hash_combine(*digest, static_cast<u64>(found.scale.denominator));
  if (verdict.holds.has(Property::multiplicative))
    found.product = first_row_product(square, found.scale);
  if (verdict.holds.has_all(normal_magic) && square.shape().is_square())
    found.frenicle_index = frenicle_index(square);

  if (!verdict.problems.empty()) {
    const Properties needed = with_prerequisites(required);
    std::erase_if(verdict.problems, [&](const Problem& fault) { return !fault.concerns(needed); });
    if (!needed.has(Property::semi_magic)) verdict.likely_typo.reset();
  }
  verdict.problems.insert(verdict.problems.begin(), found.wrong_sums.begin(),
                          found.wrong_sums.end());
  found.lacking = required - verdict.holds;
  if (found.lacking.empty() && found.wrong_sums.empty()) return;
  if (verdict.least == 0 && verdict.greatest > 1 && square.shape().is_square() &&
      square.order() <= largest_puzzle_order) {
    for (u64 k = 0; k < square.cell_count(); ++k)
      found.zeros += square.cell(k / square.order(), k % square.order()) == 0 ? 1 : 0;
  }
  found.status = BlockStatus::fail;
  found.reason = found.lacking.empty() ? "the " + noun_for(square.shape().kind()) +
                                             " is right, but a sum beside it is wrong"
                                       : why_it_fails(verdict, required, found.lacking);
}

void Inspector::judge(const IncompleteSquare& square, Inspection& found) const {
  found.shape = square.order;
  found.blanks = square.blanks();
  found.problems_so_far = problems_so_far(square, required, found.scale);
  std::ranges::copy(found.wrong_sums, std::back_inserter(found.problems_so_far));
  found.status = BlockStatus::incomplete;
  found.reason = fmt::format(
      "incomplete square of order {}, with {}; {}", square.order,
      pluralize(square.blanks(), "blank"),
      found.problems_so_far.empty() ? "nothing is wrong so far" : "it is wrong already");
}

void Inspector::judge(const Error& unreadable, Inspection& found) {
  found.status = BlockStatus::unreadable;
  found.reason = with_advice(unreadable);
}

}  // namespace loshu::host

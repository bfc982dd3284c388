#include <loshu/verify.hpp>

#include "parallel.hpp"
#include "properties/classify.hpp"
#include "verify/census.hpp"
#include "verify/digest.hpp"
#include "verify/lines.hpp"
#include "verify/tally.hpp"

#include <atomic>
#include <random>

namespace loshu {
namespace {

std::unique_ptr<NormalityCheck> choose_check(const Square& square, const MemoryPlan& plan,
                                             std::optional<u64> seed, Verdict& verdict) {
  if (plan.bitmaps > 0) return std::make_unique<ExactCheck>(square.order(), plan.bitmaps);
  if (!seed) {
    std::random_device entropy;
    seed = std::uniform_int_distribution<u64>()(entropy);
  }
  const Fingerprint fingerprint(square.cell_count(), *seed);
  verdict.fingerprint_seed = seed;
  verdict.false_pass_bound = fingerprint.false_pass_bound();
  return std::make_unique<FingerprintCheck>(fingerprint, plan.threads);
}

void judge_values(const Square& square, bool is_normal, const MemoryPlan& plan, Verdict& verdict) {
  using enum Property;
  Census census = is_normal ? Census{1, square.cell_count(), true, {}} : take_census(square, plan);
  verdict.least = census.least;
  verdict.greatest = census.greatest;
  verdict.problems = std::move(census.problems);

  const bool tight = census.greatest - census.least + 1 == square.cell_count();
  verdict.holds.set(normal, is_normal);
  verdict.holds.set(distinct, census.distinct == true);
  verdict.holds.set(consecutive, census.distinct == true && tight);
  verdict.undecided.set(distinct, !census.distinct);
  verdict.undecided.set(consecutive, !census.distinct && tight);
}

u64 digest_sum(const Square& square, Aspect aspect, unsigned threads) {
  std::atomic<u64> sum = 0;
  all_blocks(square.whole(), threads, [&](Rect block, unsigned) {
    TileBuffer buffer;
    return all_pieces(block, 32, 128, [&](Rect at) {
      sum += digest_sum(buffer.read(square, at), {square.order(), aspect});
      return true;
    });
  });
  return sum;
}

// Repeated values can tie aspects for the Frénicle form. The one with the least sum then wins.
void set_digests(const Square& square, const Corners& corners, u64 sum, unsigned threads,
                 Verdict& verdict) {
  const Aspect first = verdict.frenicle = corners.least();
  for (unsigned other = first.number() + 1; other < aspect_count; ++other) {
    if (corners.openings[other] != corners.openings[first.number()]) continue;
    const u64 other_sum = digest_sum(square, Aspect::numbered(other), threads);
    if (other_sum >= sum) continue;
    sum = other_sum;
    verdict.frenicle = Aspect::numbered(other);
  }
  verdict.canonical_digest = canonical_digest(square.order(), sum);
  verdict.digest = oriented_digest(verdict.canonical_digest, verdict.frenicle);
}

}  // namespace

u64 canonical_digest(const Square& square, unsigned threads) {
  const Tally counted = tally(square, Corners(square), nullptr, threads_or_all(threads), {});
  return canonical_digest(square.order(), counted.digest_sum);
}

Verdict verify(const Square& square, const VerifyOptions& options) {
  if (square.order() == 0 || options.tile_rows == 0 || options.tile_cols == 0)
    throw Error("a square and its tiles need at least one cell");
  const MemoryPlan plan = plan_memory(square.order(), options);
  Verdict verdict;
  verdict.order = square.order();

  const Corners corners(square);
  auto normality = choose_check(square, plan, options.seed, verdict);
  Tally counted = tally(square, corners, normality.get(), plan.threads, options);
  const bool normal = counted.in_range && normality->saw_every_value();
  normality.reset();  // the census may need the room

  verdict.sums = std::move(counted.sums);
  judge_values(square, normal, plan, verdict);
  judge_lines(square, verdict);
  if (counted.unstable) verdict.problems.insert(verdict.problems.begin(), *counted.unstable);
  set_digests(square, corners, counted.digest_sum, plan.threads, verdict);
  classify(square, corners, options, plan.threads, verdict);
  return verdict;
}

}  // namespace loshu

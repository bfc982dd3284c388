// The verifier's passes, in order: the first pass, a diagnosis of the values if they are not 1..n²,
// the tests of properties, kinship, and the search for a typo.
#include <loshu/verify.hpp>

#include "parallel.hpp"
#include "properties/classify.hpp"
#include "scan/digest.hpp"
#include "verify/change_detector.hpp"
#include "verify/first_pass.hpp"
#include "verify/kinship.hpp"
#include "verify/lines.hpp"
#include "verify/orientation.hpp"
#include "verify/typo.hpp"
#include "verify/value_diagnosis.hpp"

#include <atomic>
#include <random>

namespace loshu {
namespace {

std::unique_ptr<NormalityCheck> choose_check(const Square& square, const MemoryPlan& plan,
                                             std::optional<u64> seed, Verdict& verdict) {
  if (plan.has_bitmap_per_thread)
    return std::make_unique<UnsharedExactCheck>(square.shape(), plan.threads);
  if (plan.is_exact) return std::make_unique<ExactCheck>(square.shape(), plan.threads);
  if (!seed) {
    std::random_device entropy;
    seed = std::uniform_int_distribution<u64>()(entropy);
  }
  const Fingerprint fingerprint(square.cell_count(), *seed);
  verdict.fingerprint_seed = seed;
  verdict.false_pass_bound = fingerprint.false_pass_bound();
  return std::make_unique<FingerprintCheck>(square.shape(), fingerprint, plan.threads);
}

// Whether each of 1..n² is in the square once. `totals` gets the rest of what the pass finds.
bool scan_for_normality(const Square& square, Orientation orientation, const MemoryPlan& plan,
                        const VerifyOptions& options, Properties probed, Verdict& verdict,
                        FirstPassTotals& totals) {
  const auto normality = choose_check(
      square, plan, verdict.fingerprint_seed ? verdict.fingerprint_seed : options.seed, verdict);
  totals = run_first_pass(square, orientation, normality.get(), plan.threads, options, probed);
  return totals.in_range && normality->saw_every_value();
}

void check_values(const Square& square, bool is_normal, const MemoryPlan& plan,
                  const VerifyOptions& options, Verdict& verdict) {
  using enum Property;
  const auto test_normal = [&](const Square& other) {
    FirstPassTotals unused;
    return scan_for_normality(other, Orientation(), plan, options, {}, verdict, unused);
  };
  ValueDiagnosis diagnosis =
      is_normal ? ValueDiagnosis{1, square.cell_count(), true, {}}
                : diagnose_values(square, plan, std::cref(test_normal), options.scale);
  verdict.least = diagnosis.least;
  verdict.greatest = diagnosis.greatest;
  verdict.problems = std::move(diagnosis.problems);

  // The cells of a square of fractions are scaled, so comparing them with 1..n² means nothing.
  const bool is_whole = options.scale.is_whole();
  std::erase_if(verdict.problems, [&](const Problem& problem) {
    return !is_whole &&
           (problem.is(Problem::Kind::out_of_range) || problem.is(Problem::Kind::missing));
  });
  const bool has_tight_range =
      is_whole && diagnosis.greatest - diagnosis.least + 1 == square.cell_count();
  verdict.holds.set(normal, is_whole && is_normal);
  verdict.holds.set(distinct, diagnosis.distinct == true);
  verdict.holds.set(consecutive, diagnosis.distinct == true && has_tight_range);
  verdict.undecided.set(distinct, !diagnosis.distinct);
}

u64 digest_sum(const Square& square, Orientation orientation, unsigned threads) {
  std::atomic<u64> sum = 0;
  const DigestKeys keys{square.shape(), orientation};
  for_each_tile(square, threads, [&](Tile tile) { sum += digest_sum(tile, keys); });
  return sum;
}

// In many dimensions millions of orientations may tie, and each costs a pass. So a large array gets
// only a few. This limit is part of the definition in scan/digest.hpp.
std::vector<Orientation> orientations_to_try(const Square& square, const Corners* corners) {
  if (corners != nullptr) return least_orientations(*corners);
  return least_orientations(square,
                            std::max<u64>((u64{1} << 24) / square.cell_count(), aspect_count));
}

// Repeated values can tie orientations. The one with the least sum then wins. `sum` is the first's.
void set_digests(const Square& square, std::span<const Orientation> tied, u64 sum, unsigned threads,
                 Verdict& verdict) {
  verdict.orientation = tied.front();
  for (const Orientation other : tied.subspan(1)) {
    const u64 other_sum = digest_sum(square, other, threads);
    if (other_sum >= sum) continue;
    sum = other_sum;
    verdict.orientation = other;
  }
  const unsigned number = verdict.orientation.number(square.shape().dimensions());
  verdict.frenicle = Aspect::numbered(square.shape().is_square() ? number : 0);
  verdict.canonical_digest = canonical_digest(square.shape(), sum);
  verdict.digest = oriented_digest(verdict.canonical_digest, number);
}

// The rows and columns at whose crossings the change detector remembers the cells. They hold the
// corners, which are read before the first pass, and all that the tests' quick looks read. A small
// square is remembered whole, as that is quicker than auditing its passes.
std::vector<u64> remembered_lines(u64 n, bool tests_properties) {
  constexpr u64 largest_whole = 128;
  const bool is_whole = n <= (tests_properties ? largest_whole : 4 * probed_depth);
  std::vector<u64> lines;
  const auto add = [&](u64 first, u64 count) {
    for (u64 line = first; line < first + count; ++line) lines.push_back(line);
  };
  add(0, is_whole ? n : probed_depth);
  if (is_whole) return lines;
  if (tests_properties) add(n / 2 - probed_depth, 2 * probed_depth);
  add(n - probed_depth, probed_depth);
  return lines;
}

// For a square whose cells have changed: keeps only what the first pass showed, and adds a problem.
void retract_later_findings(Verdict& verdict, std::string how) {
  using enum Property;
  const Properties known =
      verdict.holds.has(normal) ? Properties::basic() : Properties{semi_magic, magic, normal};
  verdict.holds = verdict.holds & known;
  verdict.undecided = Properties::of(verdict.shape) - known;
  verdict.likely_typo.reset();
  verdict.kinship.reset();
  std::erase_if(verdict.problems, [](const Problem& problem) {
    using enum Problem::Kind;
    return problem.is(claim) || problem.is(required) || problem.is(unstable);
  });
  verdict.problems.insert(verdict.problems.begin(),
                          Problem::of(Problem::Kind::unstable, std::move(how)));
}

// `audits` says whether the later passes must be checked against the first.
Verdict run_passes(const Square& square, const VerifyOptions& options, Properties required,
                   bool audits) {
  const Shape shape = square.shape();
  const MemoryPlan plan = plan_memory(shape, options);
  Verdict verdict;
  verdict.order = shape.is_rectangle() ? 0 : shape.side();
  verdict.shape = shape;
  verdict.scale = options.scale;
  verdict.threads = plan.threads;

  std::optional<Corners> of_square;
  const Corners* corners = shape.is_square() ? &of_square.emplace(square) : nullptr;
  const std::vector<Orientation> orientations = orientations_to_try(square, corners);
  const Properties probed = options.properties | options.claims | required;
  FirstPassTotals totals;
  bool normal = false;
  const auto first_pass = [&] {
    normal = scan_for_normality(square, orientations[0], plan, options, probed, verdict, totals);
  };
  if (options.around_first_pass) {
    options.around_first_pass(first_pass);
  } else {
    first_pass();
  }

  Audit audit =
      audits ? Audit(shape, orientations[0], canonical_digest(shape, totals.digest_sum)) : Audit();
  const Audited through_audit(square, audit);
  const Square& audited = audits ? through_audit : square;
  verdict.sums = std::move(totals.sums);
  check_values(audited, normal, plan, options, verdict);
  check_lines(verdict);
  set_digests(audited, orientations, totals.digest_sum, plan.threads, verdict);
  const bool needs_reasons = !(options.claims | required).empty();
  classify({square, verdict, corners, totals.probes, totals.watched_sums, audit, plan.threads,
            options.tile_rows, options.tile_cols, needs_reasons},
           options, required, verdict);
  if (verdict.holds.has(Property::normal) && shape.is_square() &&
      shape.side() <= largest_kinship_order && !options.properties.empty())
    verdict.kinship = kinship_of(audited);
  const auto meets_goal = [&](const Square& repaired) {
    const Properties goal = options.typo_goal | options.claims | required;
    VerifyOptions again = options;
    again.properties = again.claims = {};
    again.around_first_pass = {};
    return run_passes(repaired, again, goal, false).holds.has_all(goal);
  };
  if (plan.can_verify_repair)
    verdict.likely_typo = likely_typo(square, verdict, std::cref(meets_goal));
  if (shape.dimensions() > 2) verdict.sums = {};
  if (!audit.agrees())
    retract_later_findings(verdict, "a later pass read other cells than those that were verified");
  return verdict;
}

}  // namespace

std::optional<u64> Verdict::digest_up_to(Relation relation) const {
  if (relation == Relation::identical) return digest;
  if (relation == Relation::aspect) return canonical_digest;
  if (!kinship || relation == Relation::digits) return std::nullopt;
  if (relation == Relation::torus) return kinship->torus_digest;
  return relation == Relation::lines ? kinship->lines_digest : kinship->family_digest;
}

u64 canonical_digest(const Square& square, unsigned threads) {
  const FirstPassTotals totals = run_first_pass(square, least_orientations(square, 1)[0], nullptr,
                                                threads_or_all(threads), {});
  return canonical_digest(square.shape(), totals.digest_sum);
}

bool is_normal(const Square& square, const VerifyOptions& options) {
  const Interruptible interruptible(options.check_interrupt);
  Verdict verdict;
  FirstPassTotals totals;
  return scan_for_normality(square, Orientation(), plan_memory(square.shape(), options), options,
                            {}, verdict, totals);
}

Verdict verify(const Square& square, const VerifyOptions& options, Properties required) {
  if (square.order() == 0 || options.tile_rows == 0 || options.tile_cols == 0)
    throw Error("a square and its tiles need at least one cell");
  const Interruptible interruptible(options.check_interrupt);
  if (dynamic_cast<const Matrix*>(&square) != nullptr)
    return run_passes(square, options, required, false);

  const Properties further = (options.properties | options.claims | required) - Properties::basic();
  const auto rows = remembered_lines(square.whole().rows, !further.empty()),
             cols = remembered_lines(square.order(), !further.empty());
  const ChangeDetector detector(square, rows, cols);
  Verdict verdict =
      run_passes(detector, options, required, rows.size() * cols.size() < square.cell_count());
  if (auto change = detector.change()) retract_later_findings(verdict, std::move(*change));
  return verdict;
}

}  // namespace loshu

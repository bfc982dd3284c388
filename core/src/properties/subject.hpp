// What the tests of properties share. A test first probes a few cells, which rules out most
// squares. It then makes whole passes, and gives every cell that they read to the audit.
#pragma once

#include <loshu/verify.hpp>

#include "scan/audit.hpp"

#include <fmt/format.h>

#include <mutex>

namespace loshu {

// Why a property does not hold; nothing if it does.
using Counterexample = std::optional<std::string>;

// One pass round the rings answers for two properties.
struct RingCounterexamples {
  Counterexample concentric, bordered;
};

// No property of sums changes when a constant is added to every cell. So their tests measure cells
// from the least, which makes them unsigned, and small enough for 64-bit sums whenever they can be.
struct Subject {
  const Square& square;
  const Verdict& verdict;
  const Corners& corners;
  Audit& audit;
  unsigned threads;
  u64 tile_rows, tile_cols;  // of the first pass
  bool explains;             // whether anyone will read why a property does not hold
  mutable std::optional<RingCounterexamples> rings{};

  u64 order() const { return square.order(); }
  u64 least_bits() const { return static_cast<u64>(verdict.least); }
  u64 span() const { return static_cast<u64>(verdict.greatest - verdict.least); }

  // For a small square, the wording of a counterexample takes longer than finding it.
  template <class... Arguments>
  std::string why(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) const {
    return explains ? fmt::format(pattern, std::forward<Arguments>(arguments)...) : std::string();
  }
};

// The first counterexample that any thread finds.
class FirstFound {
 public:
  void add(Counterexample why) {
    if (!why) return;
    const std::lock_guard lock(mutex_);
    if (!found_) found_ = std::move(why);
  }
  Counterexample take() { return std::move(found_); }

 private:
  std::mutex mutex_;
  Counterexample found_;
};

// In cell_patterns.cpp: rules about a few cells, which must hold everywhere.
Counterexample test_associative(const Subject& subject);
Counterexample test_self_complementary(const Subject& subject);
Counterexample test_complete(const Subject& subject);
Counterexample test_compact(const Subject& subject);

// In line_sums.cpp: sums along families of lines.
Counterexample test_pandiagonal(const Subject& subject);
Counterexample test_bent_diagonals(const Subject& subject);
Counterexample test_half_lines(const Subject& subject);
Counterexample test_sums_of_squares(const Subject& subject);
Counterexample test_sums_of_cubes(const Subject& subject);
Counterexample test_antimagic(const Subject& subject);

// In factors.cpp.
Counterexample test_multiplicative(const Subject& subject);
Counterexample test_prime(const Subject& subject);

// In rings.cpp.
Counterexample test_concentric(const Subject& subject);
Counterexample test_bordered(const Subject& subject);

}  // namespace loshu

// The tests of properties, and what they share. A test first takes a quick look, which rules out
// most squares. That may use only the line probes and the probed lines, which the first pass has
// remembered. It then makes whole passes, and gives every cell that they read to the audit.
#pragma once

#include <loshu/verify.hpp>

#include "properties/line_probes.hpp"
#include "properties/lines_in_space.hpp"
#include "scan/audit.hpp"

#include <fmt/format.h>

#include <mutex>

namespace loshu {

// Why a property does not hold; nothing if it does.
using Counterexample = std::optional<std::string>;

// A quick look at cells stays where the probed rows and columns cross. Those are the lines within
// this distance of an edge or of the middle.
inline constexpr u64 probed_depth = 5;

// One pass round the rings answers for two properties.
struct RingCounterexamples {
  Counterexample concentric, bordered;
};

// What a test is given: the square, what the first pass found, and the settings.
struct TestContext {
  const Square& square;
  const Verdict& verdict;
  const Corners* corners;  // null unless it is a square
  const LineProbes& probes;
  std::span<const Wide> watched_sums;  // of watched_lines
  Audit& audit;
  unsigned threads;
  u64 tile_rows, tile_cols;  // the tile size, as in the first pass
  bool needs_reasons;        // whether anyone will read why a property does not hold
  mutable std::optional<RingCounterexamples> rings{};  // cached by the first test that needs it

  u64 order() const { return square.order(); }
  // A cell or a sum, for a counterexample.
  std::string text(Wide scaled) const { return needs_reasons ? verdict.scale.text(scaled) : ""; }
  // No property of sums changes when a constant is added to every cell. So their tests subtract the
  // least value, which leaves unsigned numbers up to span(), often small enough for 64-bit sums.
  u64 least_bits() const { return static_cast<u64>(verdict.least); }
  u64 span() const { return static_cast<u64>(verdict.greatest - verdict.least); }

  // Formats a counterexample, or gives "" if nobody will read it. For a small square, formatting
  // takes longer than the test.
  template <class... Arguments>
  std::string why(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) const {
    return needs_reasons ? fmt::format(pattern, std::forward<Arguments>(arguments)...)
                         : std::string();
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
Counterexample test_associative(const TestContext& context);
Counterexample test_self_complementary(const TestContext& context);
Counterexample test_complete(const TestContext& context);
Counterexample test_compact(const TestContext& context);

// In line_sums.cpp: sums along parallel lines.
Counterexample test_pandiagonal(const TestContext& context);
Counterexample test_bent_diagonals(const TestContext& context);
Counterexample test_half_lines(const TestContext& context);
Counterexample test_sums_of_squares(const TestContext& context);
Counterexample test_sums_of_cubes(const TestContext& context);
Counterexample test_antimagic(const TestContext& context);

// In cube_lines.cpp.
Counterexample test_slice_diagonals(const TestContext& context);
Counterexample test_wrapped_slice_diagonals(const TestContext& context);
Counterexample test_triagonals(const TestContext& context);

// In factors.cpp.
Counterexample test_multiplicative(const TestContext& context);
Counterexample test_prime(const TestContext& context);

// In rings.cpp.
Counterexample test_concentric(const TestContext& context);
Counterexample test_bordered(const TestContext& context);

}  // namespace loshu

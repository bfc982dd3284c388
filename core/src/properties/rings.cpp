// Peeling a ring off a magic square leaves a magic square exactly when every inner line loses the
// same amount: when facing cells of the ring, and opposite corners, all have one sum.
#include "parallel.hpp"
#include "properties/tests.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// The least and greatest of some cells, each less the square's least value.
struct Extent {
  u64 low = ~u64{0}, high = 0;
  void add(u64 value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// Whether the facing cells of the ring at this depth all have one sum. With no audit it is a quick
// look, at just the corners and the start of each side.
bool ring_is_balanced(const TestContext& context, u64 depth, Extent& extent, Audit* audit) {
  const Square& square = context.square;
  const u64 near = depth, far = context.order() - 1 - depth, between_corners = far - near - 1;
  const u64 inner =
      audit != nullptr ? between_corners : std::min(between_corners, probed_depth - 1);
  std::optional<Wide> sum;
  bool balanced = true;
  TileBuffer one, other;
  const auto pair_off = [&](Rect side, Place facing) {
    return all_pieces(side, 512, 512, [&](Rect at) {
      const Tile a = one.view(square, at);
      const Tile b = other.view(square, {facing.row + at.row - side.row,
                                         facing.col + at.col - side.col, at.rows, at.cols});
      if (audit != nullptr)
        for (const Tile tile : {a, b}) audit->add(tile);
      for (u64 r = 0; r < at.rows; ++r) {
        for (u64 c = 0; c < at.cols; ++c) {
          const u64 first = a.line(r)[c], second = b.line(r)[c];
          extent.add(first - context.least_bits());
          extent.add(second - context.least_bits());
          const Wide pair = square.value_of(first) + square.value_of(second);
          if (!sum) sum = pair;
          balanced &= pair == *sum;
        }
      }
      return balanced || audit != nullptr;
    });
  };
  return pair_off({near, near, 1, 1}, {far, far}) && pair_off({near, far, 1, 1}, {far, near}) &&
         pair_off({near, near + 1, 1, inner}, {far, near + 1}) &&
         pair_off({near + 1, near, inner, 1}, {near + 1, far}) && balanced;
}

RingCounterexamples test_rings(const TestContext& context) {
  const u64 n = context.order(), rings = (n - 3) / 2;
  const auto inner_order = [n](u64 peeled) { return n - 2 * peeled; };
  const auto test = [&](u64 depth, Extent& extent, Audit* audit) -> Counterexample {
    if (ring_is_balanced(context, depth, extent, audit)) return std::nullopt;
    return fmt::format("the inner square of order {} is not magic, or the one round it",
                       inner_order(depth + 1));
  };
  if (Extent unused; auto found = test(0, unused, nullptr)) return {found, {}};

  FirstFound found;
  std::vector<Extent> extents(rings);
  all_tasks(rings, context.threads, [&](u64 depth, unsigned) {
    found.add(test(depth, extents[depth], &context.audit));
    return true;
  });
  TileBuffer buffer;
  const u64 side = inner_order(rings);
  const Tile core = buffer.view(context.square, {rings, rings, side, side});
  context.audit.add(core);
  context.audit.end_pass();
  if (auto unbalanced = found.take()) return {unbalanced, {}};

  Extent inside;
  for (u64 k = 0; k < side * side; ++k)
    inside.add(core.line(k / side)[k % side] - context.least_bits());
  for (u64 peeled = rings; peeled > 0; --peeled) {
    const u64 order = inner_order(peeled);
    if (inside.high - inside.low != order * order - 1)
      return {{},
              fmt::format("the values of the inner square of order {} are not consecutive", order)};
    inside.add(extents[peeled - 1].low);
    inside.add(extents[peeled - 1].high);
  }
  return {};
}

const RingCounterexamples& rings_of(const TestContext& context) {
  if (!context.rings) context.rings = test_rings(context);
  return *context.rings;
}

}  // namespace

Counterexample test_concentric(const TestContext& context) { return rings_of(context).concentric; }
Counterexample test_bordered(const TestContext& context) { return rings_of(context).bordered; }

}  // namespace loshu

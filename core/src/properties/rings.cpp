// Peeling a ring off a magic square leaves a magic square exactly when every inner line loses the
// same amount: when facing cells of the ring, and opposite corners, all have one sum.
#include "parallel.hpp"
#include "properties/subject.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// Measured from the square's least value.
struct Extent {
  u64 low = ~u64{0}, high = 0;
  void add(u64 value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// A probe gives up at the first pair that is off. An audited reading goes all the way round.
bool ring_is_balanced(const Subject& subject, u64 depth, Extent& extent, Audit* audit) {
  const Square& square = subject.square;
  const u64 near = depth, far = subject.order() - 1 - depth, inner = far - near - 1;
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
          extent.add(first - subject.least_bits());
          extent.add(second - subject.least_bits());
          const Wide pair = square.value_of(first) + square.value_of(second);
          balanced &= pair == (sum ? *sum : sum.emplace(pair));
        }
      }
      return balanced || audit != nullptr;
    });
  };
  return pair_off({near, near, 1, 1}, {far, far}) && pair_off({near, far, 1, 1}, {far, near}) &&
         pair_off({near, near + 1, 1, inner}, {far, near + 1}) &&
         pair_off({near + 1, near, inner, 1}, {near + 1, far}) && balanced;
}

RingCounterexamples test_rings(const Subject& subject) {
  const u64 n = subject.order(), rings = (n - 3) / 2;
  const auto inner_order = [n](u64 peeled) { return n - 2 * peeled; };
  const auto test = [&](u64 depth, Extent& extent, Audit* audit) -> Counterexample {
    if (ring_is_balanced(subject, depth, extent, audit)) return std::nullopt;
    return fmt::format("the inner square of order {} is not magic, or the one round it",
                       inner_order(depth + 1));
  };
  if (Extent unused; auto found = test(0, unused, nullptr)) return {found, {}};

  FirstFound found;
  std::vector<Extent> extents(rings);
  all_tasks(rings, subject.threads, [&](u64 depth, unsigned) {
    found.add(test(depth, extents[depth], &subject.audit));
    return true;
  });
  TileBuffer buffer;
  const u64 side = inner_order(rings);
  const Tile core = buffer.view(subject.square, {rings, rings, side, side});
  subject.audit.add(core);
  subject.audit.end_pass();
  if (auto unbalanced = found.take()) return {unbalanced, {}};

  Extent inside;
  for (u64 k = 0; k < side * side; ++k)
    inside.add(core.line(k / side)[k % side] - subject.least_bits());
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

const RingCounterexamples& rings_of(const Subject& subject) {
  if (!subject.rings) subject.rings = test_rings(subject);
  return *subject.rings;
}

}  // namespace

Counterexample test_concentric(const Subject& subject) { return rings_of(subject).concentric; }
Counterexample test_bordered(const Subject& subject) { return rings_of(subject).bordered; }

}  // namespace loshu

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

bool ring_is_balanced(const Subject& subject, u64 depth, Extent& extent) {
  const Square& square = subject.square;
  const u64 near = depth, far = subject.order() - 1 - depth, inner = far - near - 1;
  const auto pair_sum = [&](u64 a, u64 b) {
    extent.add(a - subject.least_bits());
    extent.add(b - subject.least_bits());
    return square.value_of(a) + square.value_of(b);
  };
  const Wide sum = pair_sum(square.cell(near, near), square.cell(far, far));
  if (pair_sum(square.cell(near, far), square.cell(far, near)) != sum) return false;

  TileBuffer one, other;
  const auto sides_agree = [&](Rect side, u64 down, u64 across) {
    return all_pieces(side, 512, 512, [&](Rect at) {
      const Tile a = one.read(square, at);
      const Tile b = other.read(square, {at.row + down, at.col + across, at.rows, at.cols});
      for (u64 r = 0; r < at.rows; ++r)
        for (u64 c = 0; c < at.cols; ++c)
          if (pair_sum(a.line(r)[c], b.line(r)[c]) != sum) return false;
      return true;
    });
  };
  return sides_agree({near, near + 1, 1, inner}, far - near, 0) &&
         sides_agree({near + 1, near, inner, 1}, 0, far - near);
}

RingCounterexamples test_rings(const Subject& subject) {
  const u64 n = subject.order(), rings = (n - 3) / 2;
  const auto inner_order = [n](u64 peeled) { return n - 2 * peeled; };

  FirstFound found;
  std::vector<Extent> extents(1);
  const auto test = [&](u64 depth) {
    return ring_is_balanced(subject, depth, extents[depth]) ||
           found.refute(
               fmt::format("the inner square of order {} is not magic, or the one round it",
                           inner_order(depth + 1)));
  };
  if (!test(0)) return {found.take(), {}};
  extents.resize(rings);
  if (!all_tasks(rings - 1, subject.threads, [&](u64 index, unsigned) { return test(index + 1); }))
    return {found.take(), {}};

  Extent inside;
  const u64 core = inner_order(rings);
  for (u64 k = 0; k < core * core; ++k)
    inside.add(subject.square.cell(rings + k / core, rings + k % core) - subject.least_bits());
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

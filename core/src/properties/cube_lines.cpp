// Tests of the sums along a cube's slanting lines. Each step gives n² parallel lines. A thread
// follows a band of them, so it needs only O(n) memory.
#include <loshu/orders.hpp>
#include <loshu/plugin/vectorized.hpp>

#include "parallel.hpp"
#include "properties/tests.hpp"

#include <bit>

namespace loshu {
namespace {

using Step = SpaceLine::Step;

constexpr u64 band_lines = 16;

// A line starts in the first layer, or if it stays in one layer, in its first row.
SpaceLine line_at(const Step& step, u64 across, u64 col) {
  return {step[0] != 0 ? Coordinates{0, across, col} : Coordinates{across, 0, col}, step};
}

// The sums of line_at(step, across, col) for `count` values of `across` from `first`, and every
// col. The cube's least value is subtracted from each cell.
template <class Sum>
std::vector<Sum> sum_band(const TestContext& context, const Step& step, u64 first, u64 count) {
  const u64 n = context.order();
  const SpaceLine leader = line_at(step, first, 0);
  std::vector<Sum> sums(count * n);
  TileBuffer buffer;
  // line_of(r) is the line of the band that row r belongs to, and how many steps along it that is.
  const auto add_rows = [&](u64 row, u64 rows, auto line_of) {
    const Tile tile = buffer.view(context.square, {row, 0, rows, n});
    context.audit.add(tile);
    vectorized([&, least = context.least_bits()] {
      for (u64 r = 0; r < rows; ++r) {
        const auto [line, steps] = line_of(r);
        const u64 shift = leader.coordinate(2, steps, n), *cells = tile.line(r);
        Sum* out = &sums[line * n];
        for (u64 c = 0; c < n - shift; ++c) out[c] += cells[c + shift] - least;
        for (u64 c = 0; c < shift; ++c) out[n - shift + c] += cells[c] - least;
      }
    });
  };
  for (u64 layer = 0; layer < n && step[0] != 0; ++layer) {
    check_interrupt();
    for (u64 done = 0, rows = 0; done < count; done += rows) {
      const u64 top = (leader.coordinate(1, layer, n) + done) % n;
      rows = std::min(count - done, n - top);
      add_rows(layer * n + top, rows, [&](u64 r) { return std::pair(done + r, layer); });
    }
  }
  for (u64 line = 0; line < count && step[0] == 0; ++line)
    for (u64 top = 0; top < n; top += band_lines)
      add_rows((first + line) * n + top, std::min(band_lines, n - top),
               [&](u64 r) { return std::pair(line, top + r); });
  return sums;
}

Counterexample wrong_line(const TestContext& context, const SpaceLine& line, Wide sum) {
  const Shape shape = context.square.shape();
  return context.why("the line from {} with the step ({}, {}, {}) sums to {}, not {}",
                     cell_name(shape, shape.row_of(line.start), line.start[2]), line.step[0],
                     line.step[1], line.step[2], context.text(sum),
                     context.text(*context.verdict.constant));
}

template <class Sum>
Counterexample test_step(const TestContext& context, const Step& step, bool wraps) {
  const u64 n = context.order();
  const Wide offset = context.verdict.least * n;
  std::vector<Counterexample> found(divide_up(n, band_lines));
  all_tasks(found.size(), context.threads, [&](u64 index, unsigned) {
    const u64 first = index * band_lines;
    const auto sums = sum_band<Sum>(context, step, first, std::min(band_lines, n - first));
    for (u64 k = 0; k < sums.size() && !found[index]; ++k) {
      if (sums[k] + offset == context.verdict.constant) continue;
      const SpaceLine line = line_at(step, first + k / n, k % n);
      if (wraps || line.is_unbroken(n)) found[index] = wrong_line(context, line, sums[k] + offset);
    }
    return true;
  });
  context.audit.end_pass();
  const auto wrong = std::ranges::find_if(found, &Counterexample::has_value);
  return wrong != found.end() ? *wrong : std::nullopt;
}

// Every line with one of these steps must have the constant; without `wraps`, only the unbroken.
Counterexample test_steps(const TestContext& context, std::span<const Step> steps, bool wraps) {
  const u64 n = context.order();
  const std::vector<SpaceLine> watched = watched_lines(context.square.shape());
  for (std::size_t k = 0; k < watched.size(); ++k)
    if (context.watched_sums[k] != context.verdict.constant &&
        std::ranges::count(steps, watched[k].step) > 0 && (wraps || watched[k].is_unbroken(n)))
      return wrong_line(context, watched[k], context.watched_sums[k]);

  const bool is_narrow = std::bit_width(context.span()) + std::bit_width(n) <= 64;
  for (const Step& step : steps)
    if (auto found = (is_narrow ? test_step<u64> : test_step<Wide>)(context, step, wraps))
      return found;
  return std::nullopt;
}

}  // namespace

Counterexample test_wrapped_slice_diagonals(const TestContext& context) {
  return test_steps(context, diagonal_steps, true);
}

Counterexample test_slice_diagonals(const TestContext& context) {
  if (context.verdict.holds.has(Property::pandiagonal)) return std::nullopt;
  return test_steps(context, diagonal_steps, false);
}

Counterexample test_triagonals(const TestContext& context) {
  return test_steps(context, triagonal_steps, true);
}

}  // namespace loshu

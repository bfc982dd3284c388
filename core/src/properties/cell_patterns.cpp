// Tests of the sums of pairs of cells and of 2 x 2 blocks, which must hold all over the square.
#include <loshu/orders.hpp>
#include <loshu/plugin/vectorized.hpp>

#include "parallel.hpp"
#include "properties/tile_test.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// The first place in a rows x cols grid where excess(r, c) is not 0. Whole rows go first, without
// a branch, so that they vectorize. Four are read at once, which memory serves faster than one.
template <class Excess>
std::optional<Place> first_excess(u64 rows, u64 cols, Excess excess) {
  std::optional<Place> found;
  vectorized([&] {
    const u64 quarter = rows / 4;
    decltype(excess(0, 0)) in_quarters = 0;
    for (u64 r = 0; r < quarter; ++r)
      for (u64 c = 0; c < cols; ++c)
        in_quarters |= excess(r, c) | excess(r + quarter, c) | excess(r + 2 * quarter, c) |
                       excess(r + 3 * quarter, c);
    for (u64 r = in_quarters == 0 ? 4 * quarter : 0; r < rows && !found; ++r) {
      decltype(excess(r, 0)) any = 0;
      for (u64 c = 0; c < cols; ++c) any |= excess(r, c);
      for (u64 c = 0; any != 0 && !found; ++c)
        if (excess(r, c) != 0) found = Place{r, c};
    }
  });
  return found;
}

// Each cell of the first `rows` rows must sum with its partner to least + greatest. The partner is
// the cell that `aspect` shows in its place, moved down and right by `shift`.
Counterexample test_pairs(const TestContext& context, u64 rows, Aspect aspect, u64 shift) {
  const Square& square = context.square;
  const Shape shape = square.shape();
  const u64 n = shape.side(), all_rows = shape.sheet().rows;
  const Wide sum = context.verdict.least + context.verdict.greatest;
  // Both cells lie between least and greatest, so agreeing modulo 2^64 is agreeing.
  const auto sum_bits = static_cast<u64>(sum);
  const auto partner = [&](u64 i, u64 j) { return aspect.source({i + shift, j + shift}, shape); };
  // These cells are read both for themselves and as partners. The audit weights them 2 and -1.
  const Rect read_twice =
      rows == all_rows ? square.whole() : Rect{all_rows / 2, 0, all_rows % 2, n};

  const auto test = [&](Rect at, TileBuffers& buffers, Audit& audit) -> Counterexample {
    const Place a = partner(at.row, at.col),
                b = partner(at.row + at.rows - 1, at.col + at.cols - 1);
    const auto [top, bottom] = std::minmax(a.row, b.row);
    const auto [left, right] = std::minmax(a.col, b.col);
    const Tile mine = buffers.first.view(square, at);
    const Tile theirs =
        buffers.second.view(square, {top, left, bottom - top + 1, right - left + 1});
    audit.add(mine);
    audit.add(theirs);
    audit.add(mine.clip(read_twice));
    audit.add(theirs.clip(read_twice), -2);

    const auto stride = static_cast<i64>(theirs.stride);
    i64 down = aspect.flip_rows ? -stride : stride, across = aspect.flip_cols ? -1 : 1;
    if (aspect.transpose) std::swap(down, across);
    const auto search = [&](auto step) {
      return first_excess(at.rows, at.cols, [=, start = &theirs.at(a.row, a.col)](u64 r, u64 c) {
        return mine.line(r)[c] + start[static_cast<i64>(r) * down + static_cast<i64>(c) * step] -
               sum_bits;
      });
    };
    // Associative squares are common and need a full pass; a constant step lets it vectorize.
    const auto bad = across == -1 ? search(std::integral_constant<i64, -1>{}) : search(across);
    if (!bad) return std::nullopt;

    const u64 i = at.row + bad->row, j = at.col + bad->col;
    const Place other = partner(i, j);
    if (!context.needs_reasons) return "";
    return fmt::format("{} and {} sum to {}, not {}", cell_name(shape, i, j),
                       cell_name(shape, other.row % all_rows, other.col % n),
                       context.text(square.value_of(mine.at(i, j)) +
                                    square.value_of(theirs.at(other.row, other.col))),
                       context.text(sum));
  };
  return test_all_tiles(context, {0, 0, rows, n}, test);
}

template <class Sum>
Counterexample test_blocks(const TestContext& context) {
  const Square& square = context.square;
  const auto block_sum = [least = context.least_bits()](Tile tile, u64 r, u64 c) {
    const u64 *upper = tile.line(r) + c, *lower = tile.line(r + 1) + c;
    return Sum{upper[0] - least} + (upper[1] - least) + (lower[0] - least) + (lower[1] - least);
  };
  const Sum first = block_sum(TileBuffer().view(square, {0, 0, 2, 2}), 0, 0);

  const auto test = [&](Rect at, TileBuffers& buffers, Audit& audit) -> Counterexample {
    const Tile tile = buffers.first.view(square, {at.row, at.col, at.rows + 1, at.cols + 1});
    // Its last row and column are read again as the first of other tiles.
    audit.add(tile.clip(at));
    audit.add(tile.clip({at.row, at.col, 1, tile.cols}));
    audit.add(tile.clip({at.row + at.rows, at.col, 1, tile.cols}), -1);
    audit.add(tile.clip({at.row + 1, at.col, at.rows - 1, 1}));
    audit.add(tile.clip({at.row + 1, at.col + at.cols, at.rows - 1, 1}), -1);
    const auto bad =
        first_excess(at.rows, at.cols, [=](u64 r, u64 c) { return block_sum(tile, r, c) - first; });
    if (!bad) return std::nullopt;
    const Wide offset = 4 * context.verdict.least;
    return context.why("the 2 x 2 block at row {}, column {} sums to {}, and the first to {}",
                       at.row + bad->row + 1, at.col + bad->col + 1,
                       context.text(offset + block_sum(tile, bad->row, bad->col)),
                       context.text(offset + first));
  };
  return test_all_tiles(context, context.square.whole(), test);
}

// Whether this rotation or reflection of the square is its complement.
Counterexample test_complement(const TestContext& context, Aspect aspect) {
  const bool swaps_halves = aspect.flip_rows && !aspect.transpose;
  const u64 rows = context.square.whole().rows;
  return test_pairs(context, swaps_halves ? divide_up(rows, 2) : rows, aspect, 0);
}

// The corners rule out most aspects at once.
bool corners_allow(const TestContext& context, Aspect aspect) {
  if (context.corners == nullptr) return true;
  const Wide sum = context.verdict.least + context.verdict.greatest;
  const auto& openings = context.corners->openings;
  return std::ranges::equal(openings[0], openings[aspect.number()],
                            [sum](Wide a, Wide b) { return a + b == sum; });
}

}  // namespace

// In any shape, the cell opposite through the centre is a half turn of the sheet away.
Counterexample test_associative(const TestContext& context) {
  constexpr Aspect half_turn{.flip_rows = true, .flip_cols = true};
  if (!context.needs_reasons && !corners_allow(context, half_turn)) return "";
  return test_complement(context, half_turn);
}

Counterexample test_self_complementary(const TestContext& context) {
  for (unsigned other = 1; other < aspect_count; ++other) {
    const Aspect aspect = Aspect::numbered(other);
    if (corners_allow(context, aspect) && !test_complement(context, aspect)) return std::nullopt;
  }
  return context.why("its complement is none of its rotations and reflections");
}

Counterexample test_complete(const TestContext& context) {
  return test_pairs(context, context.order() / 2, {}, context.order() / 2);
}

Counterexample test_compact(const TestContext& context) {
  return context.span() >> 62 == 0 ? test_blocks<u64>(context) : test_blocks<Wide>(context);
}

}  // namespace loshu

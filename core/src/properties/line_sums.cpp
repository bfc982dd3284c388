// Tests of the sums along parallel lines. A thread follows a bundle of neighbouring lines from top
// to bottom, so it needs no O(n) memory.
#include "properties/line_sums.hpp"

#include <loshu/plugin/vectorized.hpp>

#include "parallel.hpp"
#include "properties/tests.hpp"

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <bit>

namespace loshu {
namespace {

using Int256 = boost::multiprecision::int256_t;  // 2^32 cubes of 64-bit numbers fit

// The lines that a thread follows together, and the rows of them that it reads at a time.
constexpr u64 bundle = 512, band = 16;

// For `count` lines from `first`, the sum of this power of each cell less the square's least value.
template <class Sum, unsigned power>
std::vector<Sum> sum_bundle(const TestContext& context, const LineSet& line_set, u64 first,
                            u64 count) {
  const AspectView transposed(context.square, {.transpose = true});
  const Square& square = line_set.transposed ? transposed : context.square;
  const u64 n = context.order(), least = context.least_bits();
  const u64 summed_rows = line_set.first_half ? n / 2 : n;

  std::vector<Sum> sums(count);
  TileBuffer buffer;
  all_pieces({0, 0, n, 1}, band, 1, [&](Rect rows) {
    std::array<u64, band> starts{};
    for (u64 r = 0; r < rows.rows; ++r) starts[r] = line_set.shift(rows.row + r, n);
    const auto [low, high] = std::ranges::minmax(std::span(starts).first(rows.rows));
    for (u64& start : starts) start -= low;
    const Tile tile = buffer.view(square, {rows.row, first + low, rows.rows, count + high - low});
    context.audit.add_runs(tile, starts, count, line_set.transposed);
    for (u64 r = 0; r < rows.rows && rows.row + r < summed_rows; ++r) {
      const u64* cells = tile.line(r) + starts[r];
      for (u64 k = 0; k < count; ++k) {
        const Sum value{cells[k] - least};
        if constexpr (power == 1) sums[k] += value;
        if constexpr (power == 2) sums[k] += value * value;
        if constexpr (power == 3) sums[k] += value * value * value;
      }
    }
    return true;
  });
  return sums;
}

// The first `count` lines of the set must have the expected sum. If that is unset, it becomes the
// first line's.
template <class Sum, unsigned power, class Describe>
Counterexample test_line_set(const TestContext& context, const LineSet& line_set, u64 count,
                             std::optional<Sum>& expected, const Describe& describe) {
  // Of each bundle, this keeps the first line and the first that differs from that one.
  const u64 n = context.order();
  std::vector<std::vector<std::pair<u64, Sum>>> kept(divide_up(n, bundle));
  all_tasks(kept.size(), context.threads, [&](u64 index, unsigned) {
    const u64 first = index * bundle;
    const auto sums = sum_bundle<Sum, power>(context, line_set, first, std::min(bundle, n - first));
    for (u64 k = 0; k < sums.size() && first + k < count && kept[index].size() < 2; ++k)
      if (k == 0 || sums[k] != sums[0]) kept[index].emplace_back(first + k, sums[k]);
    return true;
  });
  context.audit.end_pass();
  if (!expected) expected = kept[0][0].second;
  for (const auto& lines : kept)
    for (const auto& [line, sum] : lines)
      if (sum != expected) return describe(line, sum);
  return std::nullopt;
}

u64 bits_of_sum(const TestContext& context, unsigned power) {
  return static_cast<u64>(std::bit_width(context.span())) * power +
         static_cast<u64>(std::bit_width(context.order()));
}

// Every line must have the square's constant, or every half line half of it.
Counterexample test_constant(const TestContext& context, std::span<const LineSet> sets) {
  const u64 n = context.order(), parts = sets[0].first_half ? 2 : 1;
  const Wide constant = *context.verdict.constant, offset = context.verdict.least * (n / parts);
  if (constant % parts != 0)
    return context.why("the sum {} has no whole half", context.text(constant));
  const auto describe = [&](const LineSet& line_set, u64 line, Wide sum) {
    return context.why("{} {} sums to {}, not {}", line_set.name,
                       (line + line_set.shift(0, n)) % n + 1, context.text(sum),
                       context.text(constant / parts));
  };
  for (const LineSet& line_set : sets) {
    const auto probed = context.probes.of(line_set);
    for (u64 line = 0; line < probed.size(); ++line)
      if (probed[line].sum != constant) return describe(line_set, line, probed[line].sum);
  }

  const auto test = [&]<class Sum>(const LineSet& line_set, std::optional<Sum> expected) {
    return test_line_set<Sum, 1>(context, line_set, n, expected, [&](u64 line, Wide sum) {
      return describe(line_set, line, sum + offset);
    });
  };
  const Wide expected = constant / parts - offset;
  for (const LineSet& line_set : sets)
    if (auto found = bits_of_sum(context, 1) <= 64
                         ? test(line_set, std::optional(static_cast<u64>(expected)))
                         : test(line_set, std::optional(expected)))
      return found;
  return std::nullopt;
}

// The lines already agree in their sums of lower powers. So whether they agree in this one does not
// depend on what is subtracted from the cells.
template <class Sum, unsigned power>
Counterexample test_powers(const TestContext& context) {
  const auto& sets = line_sets::magic;
  const auto count_in = [&](const LineSet& line_set) {
    return line_set.shift == line_sets::straight ? context.order() : 1;
  };
  const auto describe = [&](const LineSet& line_set, u64 line) {
    return context.why("{}{} and column 1 have different sums of {}", line_set.name,
                       count_in(line_set) > 1 ? fmt::format(" {}", line + 1) : "",
                       power == 2 ? "squares" : "cubes");
  };
  constexpr auto total = power == 2 ? &LineProbes::Totals::squares : &LineProbes::Totals::cubes;
  for (const LineSet& line_set : sets) {
    const auto probed = context.probes.of(line_set);
    for (u64 line = 0; line < std::min(probed.size(), count_in(line_set)); ++line)
      if (probed[line].*total != context.probes.of(sets[0])[0].*total)
        return describe(line_set, line);
  }

  std::optional<Sum> expected;
  for (const LineSet& line_set : sets)
    if (auto found = test_line_set<Sum, power>(
            context, line_set, count_in(line_set), expected,
            [&](u64 line, const Sum&) { return describe(line_set, line); }))
      return found;
  return std::nullopt;
}

template <unsigned power>
Counterexample test_powers_exactly(const TestContext& context) {
  return bits_of_sum(context, power) < 128 ? test_powers<Wide, power>(context)
                                           : test_powers<Int256, power>(context);
}

}  // namespace

std::vector<Wide> all_sums(const LineSums& sums) {
  std::vector<Wide> all;
  all.reserve(sums.rows.size() + sums.cols.size() + 2);
  all.insert(all.end(), sums.rows.begin(), sums.rows.end());
  all.insert(all.end(), sums.cols.begin(), sums.cols.end());
  all.insert(all.end(), {sums.diagonal, sums.antidiagonal});
  return all;
}

Counterexample test_pandiagonal(const TestContext& context) {
  if (!context.square.shape().is_square()) return test_wrapped_slice_diagonals(context);
  return test_constant(context, line_sets::wrapped);
}

Counterexample test_bent_diagonals(const TestContext& context) {
  return test_constant(context, line_sets::bent);
}

// The second halves follow, since whole lines have the constant.
Counterexample test_half_lines(const TestContext& context) {
  return test_constant(context, line_sets::halves);
}

Counterexample test_sums_of_squares(const TestContext& context) {
  return test_powers_exactly<2>(context);
}
Counterexample test_sums_of_cubes(const TestContext& context) {
  return test_powers_exactly<3>(context);
}

Counterexample test_antimagic(const TestContext& context) {
  if (context.verdict.constant) return context.why("its rows have one sum");
  std::vector<Wide> sums = all_sums(context.verdict.sums);
  std::ranges::sort(sums);
  const auto gap = std::ranges::adjacent_find(sums, [](Wide a, Wide b) { return a + 1 != b; });
  if (gap == sums.end()) return std::nullopt;
  return gap[0] == gap[1] ? context.why("two lines sum to {}", gap[0])
                          : context.why("lines sum to {} and {}, and none between", gap[0], gap[1]);
}

}  // namespace loshu

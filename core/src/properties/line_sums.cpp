// Tests of the sums along parallel lines. Each line here has one cell in each row: line k passes
// through (r, k + shift(r)).
// Rows, and the bent diagonals that run sideways, are such lines of the transposed square.
// A thread follows a bundle of neighbouring lines from top to bottom, so it needs no O(n) memory,
// and most tests that fail stop after one narrow bundle.
#include "properties/line_sums.hpp"

#include <loshu/plugin/vectorized.hpp>

#include "parallel.hpp"
#include "properties/tests.hpp"

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <bit>

namespace loshu {
namespace {

using Huge = boost::multiprecision::int256_t;  // 2^32 cubes of 64-bit numbers fit

// n parallel lines, such as all the columns.
struct LineSet {
  std::string_view name;
  i64 (*shift)(i64 row, i64 order);  // moves by at most 1 a row
  bool transposed = false;
  bool first_half = false;  // only the first n/2 cells of each line are summed
};

constexpr i64 straight(i64 /*row*/, i64 /*order*/) { return 0; }
constexpr i64 falling(i64 row, i64 /*order*/) { return row; }
constexpr i64 rising(i64 row, i64 order) { return order - 1 - row; }
constexpr i64 bent_right(i64 row, i64 order) { return std::min(row, order - 1 - row); }
constexpr i64 bent_left(i64 row, i64 order) { return order - bent_right(row, order); }

constexpr u64 first_bundle = 4, bundle = 512, band = 16;

// For `count` lines from `first`, the sum of this power of each cell less the square's least value.
template <class Sum, unsigned power>
std::vector<Sum> sum_bundle(const TestContext& context, const LineSet& line_set, u64 first,
                            u64 count, Audit* audit = nullptr) {
  const AspectView transposed(context.square, {.transpose = true});
  const Square& square = line_set.transposed ? transposed : context.square;
  const u64 n = context.order(), least = context.least_bits();
  const u64 summed_rows = line_set.first_half ? n / 2 : n;
  const auto shift = [&](u64 row) {
    return static_cast<u64>(line_set.shift(static_cast<i64>(row), static_cast<i64>(n)));
  };

  std::vector<Sum> sums(count);
  TileBuffer buffer;
  all_pieces({0, 0, audit != nullptr ? n : summed_rows, 1}, band, 1, [&](Rect rows) {
    std::array<u64, band> starts{};
    for (u64 r = 0; r < rows.rows; ++r) starts[r] = shift(rows.row + r);
    const auto [low, high] = std::ranges::minmax(std::span(starts).first(rows.rows));
    for (u64& start : starts) start -= low;
    const Tile tile = buffer.view(square, {rows.row, first + low, rows.rows, count + high - low});
    if (audit != nullptr) audit->add_runs(tile, starts, count, line_set.transposed);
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

// One set of lines may pass where the next fails, so all are probed before any gets a full pass.
enum class Phase { probe, pass };

// The first `count` lines of the set must have this sum.
template <class Sum, unsigned power, class Describe>
Counterexample test_line_set(const TestContext& context, const LineSet& line_set, Phase phase,
                             u64 count, const Sum& expected, const Describe& describe) {
  const auto test = [&](u64 first, u64 lines, Audit* audit) -> Counterexample {
    const auto sums = sum_bundle<Sum, power>(context, line_set, first, lines, audit);
    for (u64 k = 0; k < lines && first + k < count; ++k)
      if (sums[k] != expected) return describe(first + k, sums[k]);
    return std::nullopt;
  };
  if (phase == Phase::probe) return test(0, std::min(count, first_bundle), nullptr);

  const u64 n = context.order();
  FirstFound found;
  all_tasks(divide_up(n, bundle), context.threads, [&](u64 index, unsigned) {
    found.add(test(index * bundle, std::min(bundle, n - index * bundle), &context.audit));
    return true;
  });
  context.audit.end_pass();
  return found.take();
}

template <class Test>
Counterexample test_in_phases(std::initializer_list<LineSet> line_sets, const Test& test) {
  for (const Phase phase : {Phase::probe, Phase::pass})
    for (const LineSet& line_set : line_sets)
      if (auto found = test(line_set, phase)) return found;
  return std::nullopt;
}

u64 bits_of_sum(const TestContext& context, unsigned power) {
  return static_cast<u64>(std::bit_width(context.span())) * power +
         static_cast<u64>(std::bit_width(context.order()));
}

// Every line must have the square's constant, or every half line half of it.
Counterexample test_constant(const TestContext& context, std::initializer_list<LineSet> line_sets) {
  return test_in_phases(line_sets, [&](const LineSet& line_set, Phase phase) -> Counterexample {
    const u64 n = context.order(), parts = line_set.first_half ? 2 : 1;
    const Wide constant = *context.verdict.constant, offset = context.verdict.least * (n / parts);
    if (constant % parts != 0) return context.why("the sum {} has no whole half", constant);
    const Wide expected = constant / parts - offset;
    const auto describe = [&](u64 line, Wide sum) {
      const auto start = line + static_cast<u64>(line_set.shift(0, static_cast<i64>(n)));
      return context.why("{} {} sums to {}, not {}", line_set.name, start % n + 1, sum + offset,
                         constant / parts);
    };
    return bits_of_sum(context, 1) <= 64
               ? test_line_set<u64, 1>(context, line_set, phase, n, static_cast<u64>(expected),
                                       describe)
               : test_line_set<Wide, 1>(context, line_set, phase, n, expected, describe);
  });
}

template <class Sum, unsigned power>
Counterexample test_powers(const TestContext& context) {
  constexpr LineSet columns{"column", straight};
  const Sum expected = sum_bundle<Sum, power>(context, columns, 0, 1).front();
  const auto line_sets = {columns, LineSet{"row", straight, true}, LineSet{"the diagonal", falling},
                          LineSet{"the antidiagonal", rising}};
  return test_in_phases(line_sets, [&](const LineSet& line_set, Phase phase) {
    const bool tests_every_line = line_set.shift == straight;
    const auto describe = [&](u64 line, const Sum&) {
      return context.why("{}{} and column 1 have different sums of {}", line_set.name,
                         tests_every_line ? fmt::format(" {}", line + 1) : "",
                         power == 2 ? "squares" : "cubes");
    };
    const u64 count = tests_every_line ? context.order() : 1;
    return test_line_set<Sum, power>(context, line_set, phase, count, expected, describe);
  });
}

template <unsigned power>
Counterexample test_powers_exactly(const TestContext& context) {
  return bits_of_sum(context, power) < 128 ? test_powers<Wide, power>(context)
                                           : test_powers<Huge, power>(context);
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
  return test_constant(context, {{"the wrapped diagonal down and right from column", falling},
                                 {"the wrapped diagonal down and left from column", rising}});
}

Counterexample test_bent_diagonals(const TestContext& context) {
  return test_constant(context, {{"the diagonal bent right from column", bent_right},
                                 {"the diagonal bent left from column", bent_left},
                                 {"the diagonal bent down from row", bent_right, true},
                                 {"the diagonal bent up from row", bent_left, true}});
}

// The second halves follow, since whole lines have the constant.
Counterexample test_half_lines(const TestContext& context) {
  return test_constant(context, {{"the top half of column", straight, false, true},
                                 {"the left half of row", straight, true, true}});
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

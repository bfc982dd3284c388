// Every family of lines here has one cell in each row: line k passes through (r, k + shift(r)).
// Rows, and the bent diagonals that run sideways, are such lines of the transposed square.
// A thread follows a bundle of neighbouring lines from top to bottom, so it needs no O(n) memory,
// and most families that fail are left after one narrow bundle.
#include "properties/line_sums.hpp"

#include <loshu/plugin/vectorized.hpp>

#include "parallel.hpp"
#include "properties/subject.hpp"

#include <fmt/format.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <bit>

namespace loshu {
namespace {

using Huge = boost::multiprecision::int256_t;  // 2^32 cubes of 64-bit numbers fit

struct Family {
  std::string_view name;
  i64 (*shift)(i64 row, i64 order);  // moves by at most 1 a row
  bool transposed = false;
  bool first_half = false;
};

constexpr i64 straight(i64 /*row*/, i64 /*order*/) { return 0; }
constexpr i64 falling(i64 row, i64 /*order*/) { return row; }
constexpr i64 rising(i64 row, i64 order) { return order - 1 - row; }
constexpr i64 bent_right(i64 row, i64 order) { return std::min(row, order - 1 - row); }
constexpr i64 bent_left(i64 row, i64 order) { return order - bent_right(row, order); }

constexpr u64 first_bundle = 4, bundle = 512, band = 16;

template <class Sum, unsigned power>
std::vector<Sum> sum_bundle(const Subject& subject, const Family& family, u64 first, u64 count,
                            Audit* audit = nullptr) {
  const AspectView transposed(subject.square, {.transpose = true});
  const Square& square = family.transposed ? transposed : subject.square;
  const u64 n = subject.order(), least = subject.least_bits();
  const u64 summed_rows = family.first_half ? n / 2 : n;
  const auto shift = [&](u64 row) {
    return static_cast<u64>(family.shift(static_cast<i64>(row), static_cast<i64>(n)));
  };

  std::vector<Sum> sums(count);
  TileBuffer buffer;
  all_pieces({0, 0, audit != nullptr ? n : summed_rows, 1}, band, 1, [&](Rect rows) {
    std::array<u64, band> starts{};
    for (u64 r = 0; r < rows.rows; ++r) starts[r] = shift(rows.row + r);
    const auto [low, high] = std::ranges::minmax(std::span(starts).first(rows.rows));
    for (u64& start : starts) start -= low;
    const Tile tile = buffer.view(square, {rows.row, first + low, rows.rows, count + high - low});
    if (audit != nullptr) audit->add_runs(tile, starts, count, family.transposed);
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

// One family may hold where the next does not, so all are probed before any gets a whole pass.
enum class Stage { probe, pass };

// The first `count` lines of the family must have this sum.
template <class Sum, unsigned power, class Describe>
Counterexample test_family(const Subject& subject, const Family& family, Stage stage, u64 count,
                           const Sum& expected, const Describe& describe) {
  const auto test = [&](u64 first, u64 lines, Audit* audit) -> Counterexample {
    const auto sums = sum_bundle<Sum, power>(subject, family, first, lines, audit);
    for (u64 k = 0; k < lines && first + k < count; ++k)
      if (sums[k] != expected) return describe(first + k, sums[k]);
    return std::nullopt;
  };
  if (stage == Stage::probe) return test(0, std::min(count, first_bundle), nullptr);

  const u64 n = subject.order();
  FirstFound found;
  all_tasks(divide_up(n, bundle), subject.threads, [&](u64 index, unsigned) {
    found.add(test(index * bundle, std::min(bundle, n - index * bundle), &subject.audit));
    return true;
  });
  subject.audit.end_pass();
  return found.take();
}

template <class Test>
Counterexample test_in_stages(std::initializer_list<Family> families, const Test& test) {
  for (const Stage stage : {Stage::probe, Stage::pass})
    for (const Family& family : families)
      if (auto found = test(family, stage)) return found;
  return std::nullopt;
}

u64 bits_of_sum(const Subject& subject, unsigned power) {
  return static_cast<u64>(std::bit_width(subject.span())) * power +
         static_cast<u64>(std::bit_width(subject.order()));
}

// Every line must have the square's constant, or every half line half of it.
Counterexample test_constant(const Subject& subject, std::initializer_list<Family> families) {
  return test_in_stages(families, [&](const Family& family, Stage stage) -> Counterexample {
    const u64 n = subject.order(), parts = family.first_half ? 2 : 1;
    const Wide constant = *subject.verdict.constant, offset = subject.verdict.least * (n / parts);
    if (constant % parts != 0) return subject.why("the sum {} has no whole half", constant);
    const Wide expected = constant / parts - offset;
    const auto describe = [&](u64 line, Wide sum) {
      const auto start = line + static_cast<u64>(family.shift(0, static_cast<i64>(n)));
      return subject.why("{} {} sums to {}, not {}", family.name, start % n + 1, sum + offset,
                         constant / parts);
    };
    return bits_of_sum(subject, 1) <= 64
               ? test_family<u64, 1>(subject, family, stage, n, static_cast<u64>(expected),
                                     describe)
               : test_family<Wide, 1>(subject, family, stage, n, expected, describe);
  });
}

template <class Sum, unsigned power>
Counterexample test_powers(const Subject& subject) {
  constexpr Family columns{"column", straight};
  const Sum expected = sum_bundle<Sum, power>(subject, columns, 0, 1).front();
  const auto families = {columns, Family{"row", straight, true}, Family{"the diagonal", falling},
                         Family{"the antidiagonal", rising}};
  return test_in_stages(families, [&](const Family& family, Stage stage) {
    const bool whole_family = family.shift == straight;
    const auto describe = [&](u64 line, const Sum&) {
      return subject.why("{}{} and column 1 have different sums of {}", family.name,
                         whole_family ? fmt::format(" {}", line + 1) : "",
                         power == 2 ? "squares" : "cubes");
    };
    const u64 count = whole_family ? subject.order() : 1;
    return test_family<Sum, power>(subject, family, stage, count, expected, describe);
  });
}

template <unsigned power>
Counterexample test_powers_exactly(const Subject& subject) {
  return bits_of_sum(subject, power) < 128 ? test_powers<Wide, power>(subject)
                                           : test_powers<Huge, power>(subject);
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

Counterexample test_pandiagonal(const Subject& subject) {
  return test_constant(subject, {{"the wrapped diagonal down and right from column", falling},
                                 {"the wrapped diagonal down and left from column", rising}});
}

Counterexample test_bent_diagonals(const Subject& subject) {
  return test_constant(subject, {{"the diagonal bent right from column", bent_right},
                                 {"the diagonal bent left from column", bent_left},
                                 {"the diagonal bent down from row", bent_right, true},
                                 {"the diagonal bent up from row", bent_left, true}});
}

// The second halves follow, since whole lines have the constant.
Counterexample test_half_lines(const Subject& subject) {
  return test_constant(subject, {{"the top half of column", straight, false, true},
                                 {"the left half of row", straight, true, true}});
}

Counterexample test_sums_of_squares(const Subject& subject) {
  return test_powers_exactly<2>(subject);
}
Counterexample test_sums_of_cubes(const Subject& subject) {
  return test_powers_exactly<3>(subject);
}

Counterexample test_antimagic(const Subject& subject) {
  if (subject.verdict.constant) return subject.why("its rows have one sum");
  std::vector<Wide> sums = all_sums(subject.verdict.sums);
  std::ranges::sort(sums);
  const auto gap = std::ranges::adjacent_find(sums, [](Wide a, Wide b) { return a + 1 != b; });
  if (gap == sums.end()) return std::nullopt;
  return gap[0] == gap[1] ? subject.why("two lines sum to {}", gap[0])
                          : subject.why("lines sum to {} and {}, and none between", gap[0], gap[1]);
}

}  // namespace loshu

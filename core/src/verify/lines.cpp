#include "verify/lines.hpp"

#include "verify/census.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// What the lines were meant to sum to: the commonest sum, unless the values say better.
Wide intended_sum(const Verdict& verdict) {
  const Wide n = verdict.order, normal_sum = n * (n * n + 1) / 2;
  if (verdict.holds.has(Property::normal)) return normal_sum;

  const LineSums& sums = verdict.sums;
  std::vector<Wide> all{sums.diagonal, sums.antidiagonal};
  all.reserve(2 * verdict.order + 2);
  all.insert(all.end(), sums.rows.begin(), sums.rows.end());
  all.insert(all.end(), sums.cols.begin(), sums.cols.end());
  std::sort(all.begin(), all.end());

  Wide best = normal_sum;
  auto best_count = std::max<std::ptrdiff_t>(1, std::count(all.begin(), all.end(), normal_sum));
  for (auto run = all.begin(); run != all.end();) {
    const auto end = std::upper_bound(run, all.end(), *run);
    if (end - run > best_count) {
      best = *run;
      best_count = end - run;
    }
    run = end;
  }
  return best;
}

std::string off_by(std::string_view line, Wide sum, Wide intended) {
  return fmt::format("{} sums to {}, {} {} than {}", line, sum,
                     sum > intended ? sum - intended : intended - sum,
                     sum > intended ? "more" : "less", intended);
}

std::vector<u64> lines_off(const std::vector<Wide>& sums, Wide intended) {
  std::vector<u64> off;
  for (u64 i = 0; i < sums.size() && off.size() < witnesses_per_kind; ++i)
    if (sums[i] != intended) off.push_back(i);
  return off;
}

}  // namespace

void judge_lines(const Square& square, Verdict& verdict) {
  const LineSums& sums = verdict.sums;
  const auto is_first = [&](Wide sum) { return sum == sums.rows.front(); };
  const bool semi_magic = std::all_of(sums.rows.begin(), sums.rows.end(), is_first) &&
                          std::all_of(sums.cols.begin(), sums.cols.end(), is_first);
  const bool magic = semi_magic && is_first(sums.diagonal) && is_first(sums.antidiagonal);
  verdict.holds.set(Property::semi_magic, semi_magic);
  verdict.holds.set(Property::magic, magic);
  if (semi_magic) verdict.constant = sums.rows.front();
  if (magic) return;

  const Wide intended = semi_magic ? sums.rows.front() : intended_sum(verdict);
  const auto rows = lines_off(sums.rows, intended), cols = lines_off(sums.cols, intended);
  std::vector<Problem> problems;
  problems.reserve(rows.size() + cols.size() + 2);
  using enum Problem::Kind;
  const auto add = [&](Problem::Kind kind, const std::string& line, Wide sum,
                       std::optional<u64> index = {}) {
    if (sum != intended) problems.push_back(Problem::of(kind, off_by(line, sum, intended), index));
  };
  for (const u64 i : rows) add(row, fmt::format("row {}", i + 1), sums.rows[i], i + 1);
  for (const u64 j : cols) add(column, fmt::format("column {}", j + 1), sums.cols[j], j + 1);
  add(diagonal, "the diagonal", sums.diagonal);
  add(antidiagonal, "the antidiagonal", sums.antidiagonal);
  verdict.problems.insert(verdict.problems.begin(), problems.begin(), problems.end());

  if (rows.size() != 1 || cols.size() != 1 || sums.rows[rows[0]] != sums.cols[cols[0]]) return;
  const Wide value = square.value_of(square.cell(rows[0], cols[0]));
  verdict.likely_typo = fmt::format("row {}, column {} holds {} and should hold {}", rows[0] + 1,
                                    cols[0] + 1, value, value + intended - sums.rows[rows[0]]);
}

}  // namespace loshu

// What is already wrong with a square that still has blanks.
#include <loshu/incomplete.hpp>

#include "verify/lines.hpp"
#include "verify/problem.hpp"

namespace loshu {

std::vector<Problem> problems_so_far(const IncompleteSquare& square, Properties required,
                                     const Scale& scale) {
  const Properties needed = with_prerequisites(required);
  const u64 n = square.order;
  std::vector<Wide> sums(2 * n + 2);  // as all_sums has them
  std::vector<bool> is_full(sums.size(), true);
  std::vector<i64> values;
  std::vector<Problem> outside;
  u64 outside_count = 0;
  for (u64 k = 0; k < n * n; ++k) {
    const u64 i = k / n, j = k % n;
    const i64 value = square.cells[k];
    const auto add_to = [&](u64 line) {
      sums[line] += value;
      if (square.is_blank[k]) is_full[line] = false;
    };
    add_to(i);
    add_to(n + j);
    if (i == j) add_to(2 * n);
    if (i + j == n - 1) add_to(2 * n + 1);
    if (square.is_blank[k]) continue;
    values.push_back(value);
    if (scale.is_whole() && (value < 1 || value > Wide{n} * n) &&
        ++outside_count <= witnesses_per_kind)
      outside.push_back(out_of_range_problem({i, j}, value, n));
  }

  const auto should_check = [&](u64 line) {
    return is_full[line] && (line < 2 * n || needed.has(Property::magic));
  };
  std::vector<Wide> full_sums;
  for (u64 line = 0; line < sums.size(); ++line)
    if (should_check(line)) full_sums.push_back(sums[line]);
  const bool may_be_normal = needed.has(Property::normal) && outside.empty() && scale.is_whole();
  const auto from = [&](u64 number) { return sums.begin() + static_cast<std::ptrdiff_t>(number); };
  std::vector<Problem> problems = wrong_sum_problems(
      n, {{from(0), from(n)}, {from(n), from(2 * n)}, sums[2 * n], sums[2 * n + 1]},
      may_be_normal ? normal_sum(n) : most_common_sum(full_sums, normal_sum(n)), scale,
      should_check);
  problems.insert(problems.end(), outside.begin(), outside.end());
  note_omitted(problems, outside_count, "cells are out of range");

  std::ranges::sort(values);
  u64 repeated_count = 0;
  for (auto repeat = values.begin();
       (repeat = std::adjacent_find(repeat, values.end())) != values.end();) {
    if (++repeated_count <= witnesses_per_kind)
      problems.push_back(repeated_problem(*repeat, scale));
    repeat = std::upper_bound(repeat, values.end(), *repeat);
  }
  note_omitted(problems, repeated_count, "values repeat");
  std::erase_if(problems, [&](const Problem& problem) { return !problem.concerns(needed); });
  return problems;
}

}  // namespace loshu

#include "verify/lines.hpp"

#include "properties/line_sums.hpp"
#include "verify/problem.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

struct Line {
  // `number` is the line's index in all_sums.
  Line(u64 number, u64 order) {
    using enum Problem::Kind;
    if (number < 2 * order) index = number % order + 1;
    if (index) {
      kind = number < order ? row : column;
    } else {
      kind = number == 2 * order ? diagonal : antidiagonal;
    }
  }
  std::string name() const {
    return index ? fmt::format("{} {}", name_of(kind), *index)
                 : fmt::format("the {}", name_of(kind));
  }

  Problem::Kind kind;
  std::optional<u64> index;
};

}  // namespace

std::optional<Wide> most_common_sum(std::vector<Wide> sums, u64 order) {
  std::ranges::sort(sums);
  std::optional<Wide> usual;
  std::ptrdiff_t most = 2;
  for (auto run = sums.begin(); run != sums.end();) {
    const auto end = std::upper_bound(run, sums.end(), *run);
    if (end - run > most || (end - run == most && (!usual || *run == normal_sum(order)))) {
      usual = *run;
      most = end - run;
    }
    run = end;
  }
  return usual;
}

std::vector<Problem> wrong_sum_problems(const std::vector<Wide>& sums, std::optional<Wide> intended,
                                        const std::function<bool(u64)>& should_check,
                                        const Scale& scale) {
  const u64 order = sums.size() / 2 - 1;
  std::vector<Problem> problems;
  std::optional<u64> first;
  for (u64 number = 0, of_this_kind = 0; number < sums.size(); ++number) {
    if (number == order || number == 2 * order) {
      note_omitted(problems, of_this_kind,
                   number == order ? "rows are wrong" : "columns are wrong");
      of_this_kind = 0;
    }
    const Wide sum = sums[number];
    if (sum == intended || !should_check(number) || ++of_this_kind > witnesses_per_kind) continue;
    const Line line(number, order);
    const auto add = [&](const std::string& comparison) {
      problems.push_back(Problem::of(
          line.kind, fmt::format("{} sums to {}, {}", line.name(), scale.text(sum), comparison),
          line.index));
    };
    if (intended) {
      add(sum > *intended
              ? fmt::format("{} more than {}", scale.text(sum - *intended), scale.text(*intended))
              : fmt::format("{} less than {}", scale.text(*intended - sum), scale.text(*intended)));
    } else if (first) {
      add(fmt::format("and {} to {}; no two sums agree", Line(*first, order).name(),
                      scale.text(sums[*first])));
      break;
    }
    first = number;
  }
  return problems;
}

std::optional<Wide> Verdict::intended_sum() const {
  return holds.has(Property::normal) ? normal_sum(order) : most_common_sum(all_sums(sums), order);
}

void check_lines(Verdict& verdict) {
  const LineSums& sums = verdict.sums;
  const auto is_first = [&](Wide sum) { return sum == sums.rows.front(); };
  const bool semi_magic = std::all_of(sums.rows.begin(), sums.rows.end(), is_first) &&
                          std::all_of(sums.cols.begin(), sums.cols.end(), is_first);
  const bool magic = semi_magic && is_first(sums.diagonal) && is_first(sums.antidiagonal);
  verdict.holds.set(Property::semi_magic, semi_magic);
  verdict.holds.set(Property::magic, magic);
  if (semi_magic) verdict.constant = sums.rows.front();
  if (magic) return;

  const auto problems = wrong_sum_problems(
      all_sums(sums), verdict.intended_sum(), [](u64) { return true; }, verdict.scale);
  verdict.problems.insert(verdict.problems.begin(), problems.begin(), problems.end());
}

}  // namespace loshu

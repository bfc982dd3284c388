#include "verify/lines.hpp"

#include <loshu/orders.hpp>

#include "properties/line_sums.hpp"
#include "properties/lines_in_space.hpp"
#include "verify/problem.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

using Kind = Problem::Kind;

// Parallel lines, or the diagonals.
struct LineGroup {
  Kind kind;
  std::span<const Wide> sums;
  unsigned axis = 0;  // that they run along
};

std::vector<LineGroup> groups_of(Shape shape, const LineSums& sums) {
  const unsigned last = shape.dimensions() - 1;
  std::vector<LineGroup> groups{{Kind::row, sums.rows, last}, {Kind::column, sums.cols, last - 1}};
  for (unsigned axis = 0; axis < sums.pillars.size(); ++axis)
    groups.push_back({Kind::pillar, sums.pillars[axis], axis});
  if (!shape.is_square()) {
    groups.push_back({Kind::diagonal, sums.long_diagonals});
    return groups;
  }
  groups.push_back({Kind::diagonal, {&sums.diagonal, 1}});
  groups.push_back({Kind::antidiagonal, {&sums.antidiagonal, 1}});
  return groups;
}

bool have_one_sum(std::span<const Wide> sums) {
  return std::ranges::adjacent_find(sums, std::not_equal_to()) == sums.end();
}

// A problem that so far only names the group's k-th line.
Problem problem_naming_line(const LineGroup& group, u64 k, Shape shape) {
  const bool is_slanted = group.kind == Kind::diagonal || group.kind == Kind::antidiagonal;
  const std::string_view noun = name_of(group.kind);
  if (shape.dimensions() == 2)
    return is_slanted ? Problem::of(group.kind, fmt::format("the {}", noun))
                      : Problem::of(group.kind, fmt::format("{} {}", noun, k + 1), k + 1);

  const u64 n = shape.side();
  const unsigned dimensions = shape.dimensions();
  SpaceLine line;
  if (is_slanted) {
    line = watched_lines(shape)[k];
  } else {
    line.step[group.axis] = 1;
    for (unsigned axis = dimensions; axis-- > 0;)
      if (axis != group.axis) line.start[axis] = std::exchange(k, k / n) % n;
  }
  const u64 row = line.start[dimensions - 2] + 1, col = line.start[dimensions - 1] + 1;
  Problem problem = Problem::of(group.kind, "");
  if (is_slanted) {
    problem.message =
        "the long diagonal from " + cell_name(shape, shape.row_of(line.start), col - 1);
  } else if (group.kind == Kind::pillar) {
    problem.message = fmt::format(
        "the pillar at {}row {}, column {}",
        dimensions > 3 ? layer_name(shape, line.start, group.axis) + ", " : "", row, col);
  } else {
    problem.index = group.kind == Kind::row ? row : col;
    problem.message =
        fmt::format("{} {} of {}", noun, *problem.index, layer_name(shape, line.start));
  }
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    problem.start.push_back(line.start[axis] + 1);
    problem.end.push_back(line.coordinate(axis, n - 1, n) + 1);
  }
  return problem;
}

// For any shape but a square. Each line's sum is scaled to a row's length. A sample of the lines
// will do, and sorting them all might not fit in memory.
std::optional<Wide> most_common_row_sum(const Verdict& verdict) {
  constexpr std::size_t sampled = 1 << 14;
  const Shape shape = verdict.shape;
  std::vector<Wide> sample;
  for (const LineGroup& group : groups_of(shape, verdict.sums)) {
    if (group.kind == Kind::diagonal) continue;
    const Wide length = shape.extent(group.axis);
    for (const Wide sum : group.sums.first(std::min(sampled, group.sums.size())))
      if (sum * shape.side() % length == 0) sample.push_back(sum * shape.side() / length);
    // Parallel lines that agree show the mean of all the cells.
    if (have_one_sum(group.sums) && group.sums.size() > 1)
      return group.sums[0] * shape.side() % length == 0 ? std::optional(sample.back())
                                                        : std::nullopt;
  }
  return most_common_sum(std::move(sample), normal_sum(shape));
}

}  // namespace

std::optional<Wide> most_common_sum(std::vector<Wide> sums, Wide preferred) {
  std::ranges::sort(sums);
  std::optional<Wide> found;
  std::ptrdiff_t most = 2;
  for (auto run = sums.begin(); run != sums.end();) {
    const auto end = std::upper_bound(run, sums.end(), *run);
    if (end - run > most || (end - run == most && (!found || *run == preferred))) {
      found = *run;
      most = end - run;
    }
    run = end;
  }
  return found;
}

std::optional<Wide> column_sum(Shape shape, Wide row_sum) {
  if (!shape.is_rectangle()) return row_sum;
  const Wide total = row_sum * shape.layer_rows();
  return total % shape.side() == 0 ? std::optional(total / shape.side()) : std::nullopt;
}

std::vector<Problem> wrong_sum_problems(Shape shape, const LineSums& sums,
                                        std::optional<Wide> intended, const Scale& scale,
                                        const std::function<bool(u64)>& should_check) {
  std::vector<Problem> problems;
  std::optional<std::pair<std::string, Wide>> first;  // a line to compare with, and its sum
  u64 number = 0;
  for (const LineGroup& group : groups_of(shape, sums)) {
    if (shape.is_rectangle()) first.reset();
    const auto wanted =
        intended && group.kind == Kind::column ? column_sum(shape, *intended) : intended;
    u64 wrong = 0;
    for (u64 k = 0; k < group.sums.size(); ++k, ++number) {
      const Wide sum = group.sums[k];
      if (sum == wanted || (first && sum == first->second) ||
          (should_check && !should_check(number)) || (wanted && ++wrong > witnesses_per_kind))
        continue;
      Problem problem = problem_naming_line(group, k, shape);
      if (!wanted && !first) {
        first.emplace(problem.message, sum);
        continue;
      }
      problem.message += fmt::format(" sums to {}, ", scale.text(sum));
      problem.message +=
          wanted ? fmt::format("{} {} than {}",
                               scale.text(sum > *wanted ? sum - *wanted : *wanted - sum),
                               sum > *wanted ? "more" : "less", scale.text(*wanted))
                 : fmt::format("and {} to {}{}", first->first, scale.text(first->second),
                               shape.is_square() ? "; no two sums agree" : "");
      problems.push_back(std::move(problem));
      if (!wanted) return problems;
    }
    note_omitted(problems, wrong, fmt::format("{}s are wrong", name_of(group.kind)));
  }
  return problems;
}

std::optional<Wide> Verdict::intended_sum() const {
  const bool has_whole_sum = shape.side() % 2 == 0 || shape.cell_count() % 2 == 1;
  if (holds.has(Property::normal) && has_whole_sum) return normal_sum(shape);
  if (shape.is_square()) return most_common_sum(all_sums(sums), normal_sum(shape));
  return constant ? constant : most_common_row_sum(*this);
}

void check_lines(Verdict& verdict) {
  const LineSums& sums = verdict.sums;
  const auto is_first = [&](Wide sum) { return sum == sums.rows.front(); };
  // Lines of one length that cover the same cells cannot have two common sums.
  const bool semi_magic = have_one_sum(sums.rows) && have_one_sum(sums.cols) &&
                          std::ranges::all_of(sums.pillars, have_one_sum);
  const bool magic = semi_magic && (verdict.shape.is_square()
                                        ? is_first(sums.diagonal) && is_first(sums.antidiagonal)
                                        : std::ranges::all_of(sums.long_diagonals, is_first));
  verdict.holds.set(Property::semi_magic, semi_magic);
  verdict.holds.set(Property::magic, magic);
  if (semi_magic) verdict.constant = sums.rows.front();
  if (magic) return;

  const auto problems =
      wrong_sum_problems(verdict.shape, sums, verdict.intended_sum(), verdict.scale);
  verdict.problems.insert(verdict.problems.begin(), problems.begin(), problems.end());
}

}  // namespace loshu

// The sums that are written below a square and to its right.
#include "read/frame.hpp"
#include "verify/problem.hpp"

#include <fmt/format.h>

namespace loshu::read {
namespace {

// A line of the window that has a number written at its end.
struct StatedSum {
  bool is_row;
  u64 index;
  i64 stated;
  Wide actual = 0;  // of the cells that are filled
  u64 blanks = 0, nonzero = 0;
};

// Of the first `count` rows and columns.
std::vector<StatedSum> stated_sums(const Table& table, const Frame& frame, u64 count) {
  const Area window = frame.window;
  std::vector<StatedSum> sums;
  if (frame.sums_row || frame.sums_column) sums.reserve(2 * count);
  for (const bool is_row : {true, false}) {
    const auto margin = is_row ? frame.sums_column : frame.sums_row;
    for (u64 line = 0; margin && line < count; ++line) {
      const u64 row = is_row ? window.top + line : *margin;
      const u64 column = is_row ? *margin : window.left + line;
      if (!table.is_number(row, column)) continue;
      StatedSum& sum = sums.emplace_back(StatedSum{is_row, line, table.value(row, column)});
      for (u64 k = 0; k < frame.order(); ++k) {
        const u64 r = is_row ? row : window.top + k, c = is_row ? window.left + k : column;
        const i64 value = table.value(r, c);
        sum.actual += value;
        sum.nonzero += value != 0 ? 1 : 0;
        sum.blanks += table.is_number(r, c) ? 0 : 1;
      }
    }
  }
  return sums;
}

// The commonest stated sum, and how often it is stated.
std::pair<i64, u64> commonest(const std::vector<StatedSum>& sums) {
  // Only a majority matters, and a long margin shows that in its first few.
  std::pair<i64, u64> best{};
  for (const StatedSum& sum : std::span(sums).first(std::min<std::size_t>(sums.size(), 32))) {
    const auto times = static_cast<u64>(std::ranges::count(sums, sum.stated, &StatedSum::stated));
    if (times > best.second) best = {sum.stated, times};
  }
  return best;
}

// As a spreadsheet's SUM does, even on a line with blanks.
bool adds_up(const StatedSum& sum) { return sum.stated == sum.actual; }

}  // namespace

u64 count_sums(const Table& table, const Frame& frame) {
  const Area window = frame.window;
  const u64 judged = std::min<u64>(frame.order(), 16);  // enough lines to tell
  const std::vector<StatedSum> sums = stated_sums(table, frame, judged);
  if (sums.size() < 2) return 0;
  const bool is_complete = sums.size() == judged * (frame.sums_row && frame.sums_column ? 2 : 1);
  if (is_complete && !frame.is_whole && std::ranges::all_of(sums, adds_up)) return sums.size();

  // A target is one number for every line, as on a worksheet. It is too large to be a cell.
  const auto [target, times] = commonest(sums);
  const auto exceeds_cells = [&](i64 value) {
    const std::vector<i64> cells = table.numbers_in(window);
    return cells.empty() || value > cells.back();
  };
  const bool has_target =
      times > 1 && target > Wide{frame.order()} * frame.order() && exceeds_cells(target);
  const bool is_row_named =
      frame.sums_row && names_sums(table.rows[*frame.sums_row].text_in(0, window.left));
  const bool is_column_named =
      frame.sums_column && window.top > 0 &&
      names_sums(table.rows[window.top - 1].text_in(*frame.sums_column, *frame.sums_column + 1));
  // So is any full margin of numbers that are too large for a square of 1..n².
  const Wide most = Wide{frame.order()} * frame.order();
  const bool has_corner =
      frame.sums_row && frame.sums_column && table.is_number(*frame.sums_row, *frame.sums_column);
  if (is_complete && frame.is_whole && !has_corner &&
      std::ranges::min(sums, {}, &StatedSum::stated).stated > most &&
      exceeds_cells(static_cast<i64>(most) + 1))
    return sums.size();
  u64 convincing = 0;
  for (const StatedSum& sum : sums) {
    const bool is_true = sum.blanks == 0 && sum.nonzero > 1 && adds_up(sum);
    const bool is_named = sum.is_row ? is_column_named : is_row_named;
    if ((has_target && sum.stated == target) || (is_complete && (is_true || is_named)))
      ++convincing;
  }
  return 2 * convincing > sums.size() ? convincing : 0;
}

void check_sums(const Table& table, const Frame& frame, ReadBlock& block) {
  const std::vector<StatedSum> sums = stated_sums(table, frame, frame.order());
  if (sums.empty()) return;
  const auto [target, times] = commonest(sums);
  const bool are_running = !frame.is_whole && std::ranges::all_of(sums, adds_up);
  if (times == sums.size() && !are_running) block.stated_sum = target;

  for (const StatedSum& sum : sums) {
    if (adds_up(sum) || (sum.blanks > 0 && sum.stated == target)) continue;
    const auto line = fmt::format("{} {}", sum.is_row ? "row" : "column", sum.index + 1);
    const auto truth = sum.blanks > 0 ? fmt::format("other lines are to sum to {}", target)
                                      : fmt::format("it sums to {}", sum.actual);
    block.wrong_sums.push_back(
        Problem::of(Problem::Kind::stated_sum,
                    fmt::format("the sum of {} is given as {}, but {}", line, sum.stated, truth),
                    {}, sum.stated));
  }
  if (const u64 count = block.wrong_sums.size(); count > witnesses_per_kind) {
    block.wrong_sums.resize(witnesses_per_kind);
    block.wrong_sums.back().message += fmt::format("; {} stated sums are wrong in all", count);
  }
}

}  // namespace loshu::read

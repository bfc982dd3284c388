// The sums that are written below a square and to its right. A margin counts as sums if most of its
// numbers are their line's sum, or are one number that exceeds n² and every cell. Under a label
// such as "Sum" or "Total", any numbers do.
#include "read/frame.hpp"
#include "verify/problem.hpp"

#include <fmt/format.h>

namespace loshu::read {
namespace {

// A line of the window that has a number written at its end. Its sums are on the frame's scale.
struct StatedSum {
  bool is_row;
  u64 index;
  Wide stated;
  Wide actual = 0;  // of the cells that are filled
  u64 blanks = 0, nonzero = 0;
};

// Of the first `count` rows and columns.
std::vector<StatedSum> stated_sums(const Table& table, const Frame& frame, u64 count,
                                   const Scale& scale) {
  const Area window = frame.window;
  std::vector<StatedSum> sums;
  sums.reserve(2 * count);
  for (const bool is_row : {true, false}) {
    const auto margin = is_row ? frame.sums_column : frame.sums_row;
    for (u64 line = 0; margin && line < count; ++line) {
      const u64 row = is_row ? window.top + line : *margin;
      const u64 column = is_row ? *margin : window.left + line;
      if (!table.is_number(row, column)) continue;
      StatedSum& sum = sums.emplace_back(StatedSum{is_row, line, table.scaled(row, column, scale)});
      for (u64 k = 0; k < frame.order(); ++k) {
        const u64 r = is_row ? row : window.top + k, c = is_row ? window.left + k : column;
        const i64 value = table.scaled(r, c, scale);
        sum.actual += value;
        sum.nonzero += value != 0 ? 1 : 0;
        sum.blanks += table.is_number(r, c) ? 0 : 1;
      }
    }
  }
  return sums;
}

// The commonest stated sum, and how often it is stated.
std::pair<Wide, u64> commonest(const std::vector<StatedSum>& sums) {
  // Only a majority matters, and a long margin shows that in its first few.
  std::pair<Wide, u64> best{};
  for (const StatedSum& sum : std::span(sums).first(std::min<std::size_t>(sums.size(), 32))) {
    const auto times = static_cast<u64>(std::ranges::count(sums, sum.stated, &StatedSum::stated));
    if (times > best.second) best = {sum.stated, times};
  }
  return best;
}

bool exceeds_every_cell(const Table& table, Area window, const Fraction& number) {
  const std::vector<Magnitude> cells = table.numbers_in(window);
  return cells.empty() || cells.back() < static_cast<Magnitude>(number.numerator) /
                                             static_cast<Magnitude>(number.scale.denominator);
}

// A spreadsheet's SUM adds what is there, even on a line with blanks. Zeros alone show nothing.
bool are_running_totals(const Frame& frame, const std::vector<StatedSum>& sums) {
  return !frame.is_whole && std::ranges::all_of(sums, [&](const StatedSum& sum) {
    return sum.stated == sum.actual && (sum.nonzero > 0 || sum.blanks == frame.order());
  });
}

}  // namespace

u64 count_sums(const Table& table, const Frame& frame) try {
  if (!frame.sums_row && !frame.sums_column) return 0;
  const Scale scale = table.scale_of(frame.with_sums());
  const Area window = frame.window;
  const u64 judged = std::min<u64>(frame.order(), 16);  // enough lines to tell
  const std::vector<StatedSum> sums = stated_sums(table, frame, judged, scale);
  if (sums.size() < 2) return 0;
  const bool has_both = frame.sums_row && frame.sums_column;
  const bool is_complete = sums.size() == judged * (has_both ? 2 : 1);
  if (is_complete && are_running_totals(frame, sums)) return sums.size();

  // Beside a whole square on 1..n², a full margin of larger numbers must be sums, even wrong ones.
  const Wide most = Wide{frame.order()} * frame.order();
  const bool has_corner = has_both && table.is_number(*frame.sums_row, *frame.sums_column);
  const auto is_large = [&](const StatedSum& sum) { return sum.stated > most * scale.denominator; };
  if (is_complete && frame.is_whole && !has_corner && std::ranges::all_of(sums, is_large) &&
      values_fit_order(table, frame, frame.order()))
    return sums.size();

  // Otherwise most must be right, or be named as sums, or be one target that no cell reaches.
  const auto [target, times] = commonest(sums);
  const bool has_target =
      times > 1 && target > most && exceeds_every_cell(table, window, {target, scale});
  const bool is_row_named =
      frame.sums_row && names_sums(table.rows[*frame.sums_row].text_before(window.left));
  const bool is_column_named =
      frame.sums_column && window.top > 0 &&
      names_sums(table.rows[window.top - 1].text_in(*frame.sums_column, *frame.sums_column + 1));
  u64 plain = 0;
  for (const StatedSum& sum : sums) {
    const bool is_right = sum.blanks == 0 && sum.nonzero > 1 && sum.stated == sum.actual;
    const bool is_named = sum.is_row ? is_column_named : is_row_named;
    if ((has_target && sum.stated == target) || (is_complete && (is_right || is_named))) ++plain;
  }
  return 2 * plain > sums.size() ? plain : 0;
} catch (const ScaleOverflow&) {
  return 0;  // the refusal of the block says why
}

void check_sums(const Table& table, const Frame& frame, ReadBlock& block) {
  if (!frame.sums_row && !frame.sums_column) return;
  const Scale scale = table.scale_of(frame.with_sums());
  const std::vector<StatedSum> sums = stated_sums(table, frame, frame.order(), scale);
  if (sums.empty()) return;
  const auto [target, times] = commonest(sums);
  if (times == sums.size() && !are_running_totals(frame, sums)) block.stated_sum = {target, scale};

  for (const StatedSum& sum : sums) {
    if (sum.stated == sum.actual || (sum.blanks > 0 && sum.stated == target)) continue;
    const auto line = fmt::format("{} {}", sum.is_row ? "row" : "column", sum.index + 1);
    const auto truth = sum.blanks > 0
                           ? fmt::format("other lines are to sum to {}", scale.text(target))
                           : fmt::format("it sums to {}", scale.text(sum.actual));
    block.wrong_sums.push_back(Problem::of(
        Problem::Kind::stated_sum,
        fmt::format("the sum of {} is given as {}, but {}", line, scale.text(sum.stated), truth),
        {}, sum.stated, scale));
  }
  const u64 count = block.wrong_sums.size();
  block.wrong_sums.resize(std::min(count, witnesses_per_kind));
  note_omitted(block.wrong_sums, count, "stated sums are wrong");
}

}  // namespace loshu::read

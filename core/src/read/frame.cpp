// Try each window. Keep those that leave no number unexplained, and choose among them by their
// margins. docs/verify.md states the rule for users.
#include "read/frame.hpp"

#include <utility>

namespace loshu::read {
namespace {

using Heading = Frame::Heading;

template <class Test>
bool all_fields(const Table& table, Area area, Test test) {
  for (u64 r = area.top; r < area.bottom; ++r) {
    const bool is_plain =
        r < table.rows.size() && table.rows[r].fields.empty() && table.rows[r].stored >= area.right;
    for (u64 c = is_plain ? area.right - 1 : area.left; c < area.right; ++c)
      if (!test(table.field(r, c))) return false;
  }
  return true;
}

bool is_filled(Field field) { return field == Field::number || field == Field::bad; }
bool is_no_number(Field field) { return field != Field::number; }

Heading heading_in(const Table& table, Area line) {
  if (table.counts_up(line)) return Heading::numbers;
  u64 marks = 0;  // in "x, y, z", the x is no blank
  const auto is_text = [&](Field field) {
    return field == Field::text || (field == Field::blank && ++marks == 1);
  };
  return all_fields(table, line, is_text) ? Heading::text : Heading::none;
}

// Whether most of it is filled, and all but `strays` of its numbers lie in 1..n².
bool suits(const Table& table, const Frame& frame, Wide n, std::size_t strays = 0) {
  const std::vector<i64> numbers = table.numbers_in(frame.window);
  return 2 * numbers.size() > frame.order() * frame.order() && numbers.size() > strays &&
         numbers[0] > 0 && numbers[numbers.size() - 1 - strays] <= n * n;
}

// Whether a cell outside the window is in a heading, the sums or a corner, or is a title.
bool is_explained(const Region& region, const Frame& frame, u64 r, u64 c) {
  const Area window = frame.window, outer = frame.with_margins();
  // A list has no margins, but sums may follow its closing bracket.
  if (const Row& row = region.table.rows[r]; row.is_bracketed)
    return c == frame.sums_column && !row.spacing.empty() && row.spacing[c] == bracket_spacing;
  const bool row_is_margin = r == frame.sums_row || (r == outer.top && r < window.top);
  const bool column_is_margin = c == frame.sums_column || (c == outer.left && c < window.left);
  if ((row_is_margin || window.has_row(r)) && (column_is_margin || window.has_column(c)))
    return true;
  // The diagonals' sums may be at either end of the other sums.
  if (frame.sums_row && frame.sums_column && (r + 1 == window.top || r == frame.sums_row) &&
      (c + 1 == window.left || c == frame.sums_column))
    return true;
  // A whole square may have its order above it.
  return frame.is_whole && r < window.top && c <= window.left && region.row(r).cells == 1 &&
         std::cmp_equal(region.table.value(r, c), frame.order());
}

// A heading of text that runs on, along a bare line, shows that a puzzle is larger than the window.
bool heading_runs_on(const Table& table, const Frame& frame) {
  const Area window = frame.window;
  const u64 r = window.top - 1, c = window.left - 1;
  const auto heads = [&](u64 row, u64 column, Area line) {
    return table.field(row, column) == Field::text && all_fields(table, line, is_empty);
  };
  return (frame.above == Heading::text &&
          (heads(r, window.right, window.column(window.right)) || heads(r, c, window.column(c)))) ||
         (frame.left == Heading::text && heads(window.bottom, c, window.row(window.bottom)));
}

std::optional<Frame> fit(const Region& region, Area window) {
  const Table& table = region.table;
  for (u64 r = window.top; r < window.bottom; ++r) {
    const Row& row = table.rows[r];
    if (row.field(window.left) == Field::absent || row.width < window.right ||
        region.row(r).is_total || row.has_text(window.left, window.right) ||
        (r > window.top && row.gap_above == Gap::bracket))
      return std::nullopt;
  }
  const Frame frame = frame_at(region, window);
  u64 strays = 0;
  for (u64 r = region.content.top; r < region.content.bottom; ++r) {
    for (u64 c = region.row(r).first; c < region.row(r).end && region.row(r).cells > 0; ++c) {
      if (window.has_row(r) && window.has_column(c)) c = window.right;
      const Field field = c < region.room.right ? table.field(r, c) : Field::absent;
      if (!is_cell(field) || (field != Field::bad && is_explained(region, frame, r, c))) continue;
      // Beside a whole square may be a few bullets, or a pupil's mark. A larger puzzle has more.
      strays += field == Field::blank ? 1 : frame.order();
      if (!frame.is_whole || strays > frame.order() || field == Field::bad) return std::nullopt;
      const bool is_mark = is_empty(table.field(r + 1, c)) || is_empty(table.field(r - 1, c)) ||
                           is_empty(table.field(r, c + 1));
      if (field == Field::number && !(is_mark && suits(table, frame, frame.order(), 1)))
        return std::nullopt;
    }
  }
  // Where cells have borders, a field with none is no blank.
  const auto is_not = [](Field unwanted) { return [=](Field field) { return field != unwanted; }; };
  if (region.boxes.height() > 0 && !all_fields(table, window, is_not(Field::boxed)) &&
      !all_fields(table, window, is_not(Field::empty)))
    return std::nullopt;
  if (!frame.is_whole && heading_runs_on(table, frame)) return std::nullopt;
  return frame;
}

// A window's edges lie within two lines of the content's, so few need trying. Of those that take in
// more empty lines, one size is enough to show ambiguity, but for those that end with the table.
std::vector<Frame> frames_that_fit(const Region& region, u64 least, u64 greatest) {
  constexpr u64 reach = 2, enough = 64;
  const Area room = region.room, content = region.content;
  const auto minus = [](u64 a, u64 b) { return a - std::min(a, b); };
  std::vector<Frame> frames;
  const auto add = [&](Area window) {
    if (std::ranges::count(frames, window, &Frame::window) > 0) return;
    if (const auto frame = fit(region, window)) frames.push_back(*frame);
  };
  const u64 size = std::max({content.height(), content.width(), least});
  for (u64 n = std::max(least, minus(size, 2 * reach)); n <= std::min(size + 1, greatest); ++n)
    for (u64 top = std::max(room.top, minus(content.bottom, n + reach));
         top <= content.top + reach && top + n <= room.bottom; ++top)
      for (u64 left = std::max(room.left, minus(content.right, n + reach));
           left <= content.left + reach && left + n <= room.right && frames.size() < enough; ++left)
        add({top, left, top + n, left + n});

  if (const Area grid = content.with(region.boxes);
      grid.height() == grid.width() && least <= grid.width() && grid.width() <= greatest)
    add(grid);
  const u64 right = region.table.rows[room.bottom - 1].width;
  for (u64 n = size; n <= std::min({room.height(), right, greatest}) && region.is_paragraph(); ++n)
    add({room.bottom - n, right - n, room.bottom, right});
  return frames;
}

template <class Score>
void keep_best(std::vector<Frame>& frames, Score score) {
  const auto best = score(std::ranges::max(frames, {}, score));
  std::erase_if(frames, [&](const Frame& frame) { return score(frame) != best; });
}

u64 headings_of(const Frame& frame, Heading kind) {
  return (frame.above == kind ? 1 : 0) + (frame.left == kind ? 1 : 0);
}

// A window with empty lines at its start could lie further on, if the lines there were not saved.
// That is likely in a workbook, or where a title has been padded as a spreadsheet does.
std::optional<Frame> slid_past_end(const Region& region, Frame frame) {
  const Table& table = region.table;
  const Area window = frame.window;
  const bool is_titled =
      table.rows[region.room.top].width == table.width && !region.rows[0].label.empty();
  if ((table.sheet.empty() && !is_titled) || frame.with_margins() != window ||
      region.boxes.height() > 0)
    return std::nullopt;
  const u64 down = window.bottom == table.rows.size() && region.content.bottom == window.bottom
                       ? region.content.top - window.top
                       : 0;
  const u64 across = window.right == table.width && region.content.right == window.right
                         ? region.content.left - window.left
                         : 0;
  if (down + across == 0 || region.content.with(window) != window) return std::nullopt;
  return Frame{
      {window.top + down, window.left + across, window.bottom + down, window.right + across}};
}

std::vector<Frame> best_of(const Region& region, std::vector<Frame> frames, bool is_order_given) {
  const Table& table = region.table;

  // A line that counts up is a heading, unless it helps to make a whole square with no repeats.
  const auto is_bare = [](const Frame& frame) {
    return frame.is_whole && headings_of(frame, Heading::numbers) == 0;
  };
  const Frame bare = std::ranges::max(frames, {}, [&](const Frame& frame) {
    return std::pair{is_bare(frame), frame.sums};
  });
  keep_best(frames, [](const Frame& frame) {
    const u64 explained = frame.sums + frame.order() * headings_of(frame, Heading::numbers);
    return std::pair{explained,
                     frame.sums > 0 ? ~frame.order() : 0};  // then the fewest missing sums
  });
  if (is_bare(bare) && headings_of(frames[0], Heading::numbers) > 0 &&
      bare.sums >= frames[0].sums) {
    if (table.repeats_in(bare.window) == 0) return {bare};
    if (std::ranges::any_of(frames, &Frame::is_whole)) frames.push_back(bare);
  }

  // A spreadsheet saves no empty lines after its last cell, so any that are there may be blanks.
  const auto ends_table = [&](const Frame& frame) {
    const Area outer = frame.with_margins();
    return region.is_paragraph() && outer.bottom == region.room.bottom &&
           outer.right == table.rows[frame.window.top].width;
  };
  const auto is_boxed = [&](const Frame& frame) {
    return region.boxes.height() > 0 && frame.window == region.content.with(region.boxes);
  };
  // A whole square needs none, unless its numbers are too large for it and suit the larger order.
  if (const Frame whole = std::ranges::max(frames, {}, &Frame::is_whole); whole.is_whole) {
    const bool is_sure = suits(table, whole, whole.order(), 1);
    if (const auto boxed = std::ranges::find_if(frames, is_boxed);
        !is_sure && boxed != frames.end() && suits(table, whole, boxed->order()))
      return {*boxed};
    std::erase_if(frames, [&](const Frame& frame) {
      return !frame.is_whole && (is_sure || ends_table(whole) || !ends_table(frame) ||
                                 !suits(table, whole, frame.order()));
    });
    return frames;
  }
  keep_best(frames, [](const Frame& frame) { return headings_of(frame, Heading::text); });
  // Blanks that are all marked, or borders round just these cells, leave no doubt.
  keep_best(frames, [&](const Frame& frame) {
    return all_fields(table, frame.window, is_cell) || is_boxed(frame);
  });
  // The table's end settles the order, unless the numbers suit a smaller one. It settles the place
  // only for a user who gave the order.
  u64 least_ending = ~u64{0};
  for (const Frame& frame : frames)
    if (ends_table(frame)) least_ending = std::min(least_ending, frame.order());
  keep_best(frames, [&](const Frame& frame) {
    return least_ending == ~u64{0} || frame.order() >= least_ending ||
           suits(table, frame, frame.order());
  });
  if (is_order_given) keep_best(frames, ends_table);
  return frames;
}

}  // namespace

Area Frame::with_margins() const {
  return {window.top - (above == Heading::none ? 0 : 1),
          window.left - (left == Heading::none ? 0 : 1), sums_row ? *sums_row + 1 : window.bottom,
          sums_column ? *sums_column + 1 : window.right};
}

std::vector<Frame> frames_of(const Region& region, u64 least_order, u64 greatest_order) {
  std::vector<Frame> frames = frames_that_fit(region, least_order, greatest_order);
  if (frames.size() > 1) frames = best_of(region, std::move(frames), least_order == greatest_order);
  if (const auto slid = frames.empty() ? std::nullopt : slid_past_end(region, frames[0]))
    frames.push_back(*slid);
  return frames;
}

// Any sums are the first numbers below the window and to its right, past at most one empty line.
Frame frame_at(const Region& region, Area window) {
  const Table& table = region.table;
  const Area room = region.room;
  Frame frame{window, all_fields(table, window, is_filled)};
  if (window.top > room.top) frame.above = heading_in(table, window.row(window.top - 1));
  if (window.left > room.left) frame.left = heading_in(table, window.column(window.left - 1));
  for (const u64 r : {window.bottom + 1, window.bottom})
    if (room.has_row(r) && region.row(r).cells > 0 &&
        !all_fields(table, window.row(r), is_no_number))
      frame.sums_row = r;
  for (const u64 c : {window.right + 1, window.right})
    if (room.has_column(c) && !all_fields(table, window.column(c), is_no_number))
      frame.sums_column = c;
  frame.sums = count_sums(table, frame);
  if (frame.sums == 0) frame.sums_row = frame.sums_column = std::nullopt;
  return frame;
}

}  // namespace loshu::read

// A window fits if it holds only cells, and its margins explain every number outside it. Around it
// there may be:
//
// - a heading above and row labels to the left, which are text or count up from 0 or 1;
// - sums below and to the right (sums.cpp), with numbers in their corners that are not checked;
// - any text, and empty rows and columns;
// - one stray number, such as a pupil's mark, if the square is whole. Beside a square with blanks a
//   mark could be a clue, so it needs a label, or other answers to show where the square is.
#include "read/frame.hpp"

namespace loshu::read {
namespace {

using Heading = Frame::Heading;

bool is_filled(Field field) { return field == Field::number || field == Field::bad; }

Heading heading_in(const Table& table, Area line) {
  if (table.counts_up(line)) return Heading::numbers;
  return table.all_fields(line, [](Field field) { return field == Field::text; }) ? Heading::text
                                                                                  : Heading::none;
}

bool holds_only_cells(const Region& region, Area window) {
  const Table& table = region.table;
  for (u64 r = window.top; r < window.bottom; ++r) {
    const TableRow& row = table.rows[r];
    if (row.field(window.left) == Field::absent || row.width < window.right ||
        region.row(r).is_total || row.has_text(window.left, window.right) ||
        (r > window.top && row.gap_above == Gap::bracket))
      return false;
  }
  // Where some cells have borders, a field with none is no blank.
  return region.boxes.height() == 0 || !table.has_field(window, Field::boxed) ||
         !table.has_field(window, Field::empty);
}

// Whether a field outside the window is in a heading, the sums or a corner.
bool is_in_margin(const Table& table, const Frame& frame, u64 r, u64 c) {
  const Area window = frame.window;
  // A list has no margins, but sums may follow its closing bracket.
  if (const TableRow& row = table.rows[r]; row.is_bracketed)
    return c == frame.sums_column && !row.spacing.empty() && row.spacing[c] == bracket_spacing;
  const bool is_above = r + 1 == window.top, is_before = c + 1 == window.left;
  const bool row_fits =
      window.has_row(r) || r == frame.sums_row || (is_above && frame.above != Heading::none);
  const bool column_fits =
      window.has_column(c) || c == frame.sums_column || (is_before && frame.left != Heading::none);
  // The diagonals' sums may be at either end of the other sums.
  const bool is_corner = (is_above || r == frame.sums_row) && (is_before || c == frame.sums_column);
  return (row_fits && column_fits) || (is_corner && frame.sums_row && frame.sums_column);
}

bool explains_other_cells(const Region& region, const Frame& frame) {
  const Table& table = region.table;
  const Area window = frame.window;
  u64 bullets = 0, marks = 0;
  for (u64 r = region.content.top; r < region.content.bottom; ++r) {
    const auto& row = region.row(r);
    for (u64 c = row.first; c < row.end; ++c) {
      if (window.has_row(r) && window.has_column(c)) c = window.right;
      const Field field = c < row.end ? table.field(r, c) : Field::absent;
      if (field == Field::bad) return false;
      if (!is_cell(field) || is_in_margin(table, frame, r, c)) continue;
      // Beside a whole square may be bullets, or a pupil's mark among empty fields.
      const bool is_among_empty = is_empty(table.field(r + 1, c)) ||
                                  is_empty(table.field(r - 1, c)) ||
                                  is_empty(table.field(r, c + 1));
      const bool may_be_there =
          field == Field::blank ? ++bullets <= frame.order() : is_among_empty && ++marks == 1;
      if (!frame.is_whole || !may_be_there) return false;
    }
  }
  return marks == 0 || values_fit_order(table, frame, frame.order(), 1);
}

// Whether a heading of text continues past the window, over an empty row or column. That shows that
// the puzzle is larger than the window.
bool heading_runs_on(const Table& table, const Frame& frame) {
  const Area window = frame.window;
  const u64 r = window.top - 1, c = window.left - 1;
  const auto heads = [&](u64 row, u64 column, Area line) {
    return table.field(row, column) == Field::text && table.all_fields(line, is_empty);
  };
  return (frame.above == Heading::text &&
          (heads(r, window.right, window.column(window.right)) || heads(r, c, window.column(c)))) ||
         (frame.left == Heading::text && heads(window.bottom, c, window.row(window.bottom)));
}

// A window that has empty fields, and ends in a line that repeats its greatest number, has taken in
// sums.
bool ends_in_sums(const Table& table, Area window) {
  const auto repeats_one_number = [&](Area line) {
    const std::vector<Magnitude> numbers = table.numbers_in(line);
    return numbers.size() > 1 && numbers.front() == numbers.back() &&
           numbers.front() >= table.numbers_in(window).back();
  };
  return window.width() > 3 && !table.options.order && !table.all_fields(window, is_cell) &&
         (repeats_one_number(window.row(window.bottom - 1)) ||
          repeats_one_number(window.column(window.right - 1)));
}

}  // namespace

Area Frame::with_margins() const {
  return {window.top - (above == Heading::none ? 0 : 1),
          window.left - (left == Heading::none ? 0 : 1), sums_row ? *sums_row + 1 : window.bottom,
          sums_column ? *sums_column + 1 : window.right};
}

Area Frame::with_sums() const {
  const Area outer = with_margins();
  return {window.top, window.left, outer.bottom, outer.right};
}

// Any sums are the first numbers below the window and to its right, past at most one empty line.
Frame frame_at(const Region& region, Area window) {
  const Table& table = region.table;
  const Area room = region.room;
  Frame frame{window, table.all_fields(window, is_filled)};
  if (window.top > room.top) frame.above = heading_in(table, window.row(window.top - 1));
  if (window.left > room.left) frame.left = heading_in(table, window.column(window.left - 1));
  for (const u64 r : {window.bottom + 1, window.bottom})
    if (room.has_row(r) && region.row(r).cells > 0 && table.has_field(window.row(r), Field::number))
      frame.sums_row = r;
  for (const u64 c : {window.right + 1, window.right})
    if (room.has_column(c) && table.has_field(window.column(c), Field::number))
      frame.sums_column = c;
  frame.sums = count_sums(table, frame);
  if (frame.sums == 0) frame.sums_row = frame.sums_column = std::nullopt;
  return frame;
}

// A window's edges lie within two lines of the content's, so few need trying. Windows that take in
// more empty lines would only add to an ambiguity, so they are tried just one size larger, or where
// borders or the table's end outline them.
std::vector<Frame> frames_that_fit(const Region& region, u64 least_order, u64 greatest_order) {
  constexpr u64 reach = 2, enough = 64;
  const Area room = region.room, content = region.content;
  const auto minus = [](u64 a, u64 b) { return a - std::min(a, b); };
  std::vector<Frame> frames;
  const auto add = [&](Area window) {
    if (window.height() != window.width() || window.width() < least_order ||
        window.width() > greatest_order || std::ranges::count(frames, window, &Frame::window) > 0 ||
        !holds_only_cells(region, window))
      return;
    const Frame frame = frame_at(region, window);
    if (explains_other_cells(region, frame) &&
        (frame.is_whole ||
         (!heading_runs_on(region.table, frame) && !ends_in_sums(region.table, window))))
      frames.push_back(frame);
  };
  const u64 size = std::max({content.height(), content.width(), least_order});
  for (u64 n = std::max(least_order, minus(size, 2 * reach)); n <= size + 1; ++n)
    for (u64 top = std::max(room.top, minus(content.bottom, n + reach));
         top <= content.top + reach && top + n <= room.bottom; ++top)
      for (u64 left = std::max(room.left, minus(content.right, n + reach));
           left <= content.left + reach && left + n <= room.right && frames.size() < enough; ++left)
        add({top, left, top + n, left + n});

  if (region.boxes.height() > 0) add(content.with(region.boxes));
  const u64 right = region.table.rows[room.bottom - 1].width;
  for (u64 n = size; n <= std::min(room.height(), right) && region.is_paragraph(); ++n)
    add({room.bottom - n, right - n, room.bottom, right});
  return frames;
}

bool values_fit_order(const Table& table, const Frame& frame, Wide n, std::size_t strays) {
  const std::vector<Magnitude> numbers = table.numbers_in(frame.window);
  return 2 * numbers.size() > frame.order() * frame.order() && numbers.size() > strays &&
         numbers[0] > 0 && numbers[numbers.size() - 1 - strays] <= static_cast<Magnitude>(n * n);
}

}  // namespace loshu::read

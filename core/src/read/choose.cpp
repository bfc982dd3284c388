// Chooses among the frames that fit. Each rule breaks the ties of the one before:
//
// 1. The frames that explain the most sums and numbered headings win.
// 2. Then one with no blanks.
// 3. Then one under a heading of text.
// 4. Then one whose blanks are all marked or boxed.
// 5. Last, a smaller order gives way to one that ends where the table ends.
//
// If several are left, the table is ambiguous. A cell's value is used only to tell whether numbers
// repeat, count up, add up or lie in 1..n², so a wrong square is read just as a right one is.
#include "read/frame.hpp"

namespace loshu::read {
namespace {

using Frames = std::vector<Frame>;
using Heading = Frame::Heading;

template <class Score>
void keep_best(Frames& frames, Score score) {
  const auto best = score(std::ranges::max(frames, {}, score));
  std::erase_if(frames, [&](const Frame& frame) { return score(frame) != best; });
}

u64 headings_of(const Frame& frame, Heading kind) {
  return (frame.above == kind ? 1 : 0) + (frame.left == kind ? 1 : 0);
}

// A spreadsheet saves no empty lines after its last cell, so any that are there may be blanks.
bool ends_table(const Region& region, const Frame& frame) {
  const Area outer = frame.with_margins();
  return region.is_paragraph() && outer.bottom == region.room.bottom &&
         outer.right == region.table.rows[outer.top].width;
}

bool is_boxed(const Region& region, const Frame& frame) {
  return region.boxes.height() > 0 && frame.window == region.content.with(region.boxes);
}

// Sums and numbered headings are the strongest evidence. But a line that counts up is cells, if it
// helps to make a whole square with no repeats.
void keep_best_margins(const Table& table, Frames& frames) {
  const auto is_bare = [](const Frame& frame) {
    return frame.is_whole && headings_of(frame, Heading::numbers) == 0;
  };
  const Frame bare = std::ranges::max(frames, {}, [&](const Frame& frame) {
    return std::pair{is_bare(frame), frame.sums};
  });
  // A diagonal's sum in a corner must not pass for the sum of one more line.
  if (bare.sums_row && bare.sums_column && is_bare(bare) &&
      values_fit_order(table, bare, bare.order(), 1))
    std::erase_if(frames, [&](const Frame& frame) {
      return frame.order() > bare.order() && !frame.is_whole;
    });
  keep_best(frames, [](const Frame& frame) {
    return frame.sums + frame.order() * headings_of(frame, Heading::numbers);
  });
  // With the same sums, a larger window would have lines that lack one.
  if (frames[0].sums > 0) keep_best(frames, [](const Frame& frame) { return ~frame.order(); });
  if (!is_bare(bare) || headings_of(frames[0], Heading::numbers) == 0 || bare.sums < frames[0].sums)
    return;
  if (table.repeats_in(bare.window) == 0)
    frames = {bare};
  else if (std::ranges::any_of(frames, &Frame::is_whole))
    frames.push_back(bare);
}

// A whole square beats a larger puzzle that would surround it with blanks. The puzzle stays only if
// borders or the table's end outline it, and the numbers fit its order but not the smaller one.
void prefer_whole(const Region& region, Frames& frames, const Frame& whole) {
  const bool is_normal = values_fit_order(region.table, whole, whole.order(), 1);
  std::erase_if(frames, [&](const Frame& frame) {
    const bool is_outlined =
        is_boxed(region, frame) || (ends_table(region, frame) && !ends_table(region, whole));
    return !frame.is_whole &&
           (is_normal || !is_outlined || !values_fit_order(region.table, whole, frame.order()));
  });
  keep_best(frames, [&](const Frame& frame) { return is_boxed(region, frame); });
}

// A frame that ends where the table ends rules out those of smaller orders, unless their numbers
// fit their order. It decides between frames of one order only if the user gave the order.
void prefer_table_end(const Region& region, Frames& frames) {
  const Table& table = region.table;
  u64 least = 0;
  for (const Frame& frame : frames)
    if (ends_table(region, frame) && (least == 0 || frame.order() < least)) least = frame.order();
  std::erase_if(frames, [&](const Frame& frame) {
    return frame.order() < least && !values_fit_order(table, frame, frame.order());
  });
  if (table.options.order)
    keep_best(frames, [&](const Frame& frame) { return ends_table(region, frame); });
}

// Whether the nearest row above with anything in it is text, padded as a spreadsheet saves it.
bool is_under_padded_title(const Table& table, u64 r) {
  while (r > 0 && table.all_fields(table.whole().row(r - 1), is_empty)) --r;
  return r > 0 && table.rows[r - 1].width == table.width &&
         table.rows[r - 1].has_text(0, table.width);
}

// A puzzle that starts with empty lines could lie further on, if a spreadsheet did not save its
// last lines.
void add_unsaved_reading(const Region& region, Frames& frames) {
  const Table& table = region.table;
  const Area window = frames[0].window, content = region.content;
  if (content.with(frames[0].with_margins()) != window || region.boxes.height() > 0) return;
  const u64 down = content.bottom == table.rows.size() ? content.top - window.top : 0;
  const u64 across = content.right == table.width ? content.left - window.left : 0;
  if (down + across > 0 && (!table.sheet.empty() || is_under_padded_title(table, content.top)))
    frames.push_back(
        {{window.top + down, window.left + across, window.bottom + down, window.right + across}});
}

Frames choose_among_puzzles(const Region& region, Frames frames) {
  keep_best(frames, [](const Frame& frame) { return headings_of(frame, Heading::text); });
  keep_best(frames, [&](const Frame& frame) {
    return region.table.all_fields(frame.window, is_cell) || is_boxed(region, frame);
  });
  Frames best = frames;
  prefer_table_end(region, best);
  add_unsaved_reading(region, best);
  if (best.size() == 1 || region.table.options.order) return best;
  // It is ambiguous all the same, so the user hears of every reading.
  add_unsaved_reading(region, frames);
  return frames;
}

}  // namespace

Frames frames_of(const Region& region, u64 least_order, u64 greatest_order) {
  Frames frames = frames_that_fit(region, least_order, greatest_order);
  if (frames.empty()) return frames;
  if (frames.size() > 1) keep_best_margins(region.table, frames);
  if (const Frame whole = std::ranges::max(frames, {}, &Frame::is_whole); whole.is_whole) {
    if (frames.size() > 1) prefer_whole(region, frames, whole);
    add_unsaved_reading(region, frames);
    return frames;
  }
  return choose_among_puzzles(region, std::move(frames));
}

}  // namespace loshu::read

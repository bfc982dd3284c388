#include "read/blocks.hpp"

#include <utility>

namespace loshu {
namespace {

bool are_alike(const Row& a, const Row& b) { return a.width == b.width && a.kind == b.kind; }
bool touches(const Row& row) { return row.above.strength() == 0; }

}  // namespace

Blocks::Block Blocks::block_at(std::size_t first) {
  Block found = fit(first);
  const std::size_t end = found.rows.end;
  if (end > first && (is_end(end) || rows_[end].cells < 3 || rows_[end].is_doubtful()))
    return found;

  // Short rows may be a square, but not when they are part of a larger one that is ragged.
  const std::size_t ragged_end = ragged_square_end(first);
  if (end > first && end >= ragged_end) return found;
  if (is_heading(first)) return {.rows = {first, first + 1}, .is_heading = true};
  return {.rows = {first, std::max(block_end(first), ragged_end)}, .is_ragged = ragged_end > first};
}

// The most runs from `first` that are squares and leave nothing over. None, if there are no such.
Blocks::Block Blocks::fit(std::size_t first) {
  constexpr u64 most_runs_tried = 32, most_margin_rows = 2;
  // Beside a whole square a doubtful row is text, unless it is just like the row that it touches.
  const auto may_be_text = [&](const Row& row, std::size_t seam) {
    return row.is_doubtful() && (row.cells < 2 * row.words || !touches(rows_[seam]) ||
                                 rows_[seam].width != rows_[seam - 1].width);
  };
  Block best{{first, first}};
  u64 strongest_gap = 0, width = 0, runs = 0;
  for (std::size_t next = first, end = first; !is_end(next); next = end, ++runs) {
    const Row& row = rows_[next];
    const bool has_fit = !best.parts.empty();
    end = run_end(next, has_fit ? most_margin_rows + 1 : ~std::size_t{0});
    // A square takes on only its sums, or the rest of a larger one with blanks.
    if (has_fit && (may_be_text(row, next) || end - best.rows.end > most_margin_rows)) break;
    if (next > first && may_be_text(rows_[first], next) && stands_alone(next)) break;
    width = std::max(width, widest({next, end}));
    if (end - first > width + most_margin_rows) break;
    if (next > first) strongest_gap = std::max(strongest_gap, row.above.strength());

    // Trying every end of a long block would take time out of proportion.
    if (runs >= most_runs_tried && end - first + most_margin_rows < width) continue;
    if (Parts parts = squares({first, end}); !parts.empty() && !may_go_on_at(end, strongest_gap))
      best = {{first, end}, std::move(parts)};
  }
  return best;
}

// Whether the rows before `place` may well go on there, given the gaps that they span already.
bool Blocks::may_go_on_at(std::size_t place, u64 strongest_gap) {
  return strongest_gap > 0 && !is_end(place) && are_alike(rows_[place - 1], rows_[place]) &&
         rows_[place].above.strength() <= strongest_gap && !stands_alone(place);
}

// `first`, unless the touching rows from there are as many as the longest has fields.
std::size_t Blocks::ragged_square_end(std::size_t first) {
  u64 width = 0;
  std::size_t end = first;
  for (; !is_end(end) && (end == first || touches(rows_[end])); ++end) {
    width = std::max(width, rows_[end].stored);
    if (end - first > std::max<u64>(width, 3)) return first;
  }
  return end - first == width && width >= 3 ? end : first;
}

bool Blocks::is_heading(std::size_t place) {
  const Row& row = rows_[place];
  if (is_end(place + 1) || are_alike(row, rows_[place + 1])) return false;
  const bool numbers_columns =
      rows_[place + 1].width == row.width + 1 && counts_up(grid({place, place + 1}), 0);
  const bool is_short = row.width < 3 || (row.is_doubtful() && row.cells < 9);
  return (numbers_columns || is_short) && stands_alone(place + 1);
}

std::size_t Blocks::block_end(std::size_t first) {
  u64 width = 0, spacing = 0;
  std::size_t run = first, end = run_end(first);
  for (; !is_end(end); run = std::exchange(end, run_end(end))) {
    const Row &last = rows_[run], &row = rows_[end];
    width = std::max(width, widest({run, end}));
    if (touches(row)) {
      // What follows enough rows for a square may be the next one's title or order.
      const bool may_be_title = (row.is_doubtful() && !last.is_doubtful()) || row.cells < 3;
      if (may_be_title && end - first >= width) break;
    } else {
      // Empty lines part blocks, unless they are evenly spaced between thin strips of one.
      const u64 gap = row.above.strength();
      const bool are_strips = 2 * (end - run) < std::max<u64>(row.width, 3) &&
                              run_end(end) - end <= end - run && (spacing == 0 || gap <= spacing);
      if (row.width != last.width || (row.above.lines > 0 && !are_strips)) break;
      spacing = std::max(spacing, gap);
    }
    if (stands_alone(end)) break;
  }
  return end;
}

std::size_t Blocks::run_end(std::size_t first, std::size_t most) {
  std::size_t end = first + 1;
  while (end - first < most && !is_end(end) && touches(rows_[end]) &&
         are_alike(rows_[first], rows_[end]))
    ++end;
  return end;
}

Parts Blocks::squares(Span span) const {
  if (span.size() < 2) return {};
  Parts parts = parts_of(grid(span).trimmed(), layout_);
  return are_squares(parts) ? std::move(parts) : Parts{};
}

u64 Blocks::widest(Span span) const {
  u64 width = 0;
  for (const Row& row : rows(span)) width = std::max(width, row.stored);
  return width;
}

std::size_t Blocks::alike_end(Span span) const {
  std::size_t end = span.first + 1;
  while (end < span.end && are_alike(rows_[span.first], rows_[end])) ++end;
  return end;
}

Margins Blocks::room_round(const Grid& trimmed, Span span) const {
  const Gap &above = rows_[span.first].above,
            &below = span.end < rows_.size() ? rows_[span.end].above : *below_;
  Margins room = trimmed.side_margins();
  if (above.empty_width == rows_[span.first].width) room.above = above.empty_last;
  if (below.empty_width == rows_[span.end - 1].width) room.below = below.empty_first;
  return room;
}

}  // namespace loshu

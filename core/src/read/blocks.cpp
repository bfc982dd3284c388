#include "read/blocks.hpp"

namespace loshu {
namespace {

bool are_alike(const Row& a, const Row& b) { return a.width == b.width && a.kind == b.kind; }

// The size of a block, as rows are added to it.
struct Extent {
  void add(std::span<const Row> more) {
    for (const Row& row : more) {
      width = std::max(width, row.stored);
      reach = std::max(reach, row.end());
      fields += row.end();
    }
    height += more.size();
  }
  // Rows of very different lengths are no grid, and would take too long to look at as one.
  bool is_sparse() const { return height * reach > 8 * fields + 4096; }

  u64 height = 0, width = 0, reach = 0, fields = 0;
};

// A block that is wider, or in more runs, is not tried in every way: that would take too long.
constexpr u64 largest_searched = 32;

}  // namespace

bool may_be_miscounted(const Row& row, const Row& neighbour) {
  const bool is_named_alike =
      neighbour.is_labelled() && row.is_labelled() && row.stored == row.cells + 1;
  return row.cells >= (is_named_alike ? 4 : least_miscounted);
}

Blocks::Block Blocks::block_at(std::size_t first) {
  if (auto square = laid_out_at(first)) return std::move(*square);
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

std::optional<Blocks::Block> Blocks::laid_out_at(std::size_t first) {
  const Row& top = rows_[first];
  const auto goes_with_top = [&](std::size_t place) {
    return are_alike(top, rows_[place]) && (place == first || rows_[place].above.lines == 0);
  };
  if (top.is_doubtful() || (first > 0 && top.above.lines == 0 && are_alike(top, rows_[first - 1])))
    return std::nullopt;
  Span span{first, first};
  u64 cells = 0;
  for (; !is_end(span.end) && goes_with_top(span.end); ++span.end)
    if ((cells += rows_[span.end].cells) > largest_searched * largest_searched) return std::nullopt;
  if (goes_on(span) || cells >= top.width * top.width) return std::nullopt;
  const Grid trimmed = grid(span).trimmed();
  auto square = square_as_laid_out(trimmed, room_round(trimmed, span), expects_blanks_);
  const std::size_t second = run_end(first);
  if (!square || (second < span.end && stands_alone(first) && stands_alone(second)))
    return std::nullopt;
  return Block{span, {std::move(*square)}};
}

// The most runs from `first` that are squares and leave nothing over. None, if there are no such.
Blocks::Block Blocks::fit(std::size_t first) {
  constexpr u64 most_margin_rows = 2;
  // Beside a whole square a doubtful row is text, unless it is just like the row that it touches.
  const auto may_be_text = [&](const Row& row, std::size_t seam) {
    return row.is_doubtful() && (row.cells < 2 * row.words || !rows_[seam].touches_above() ||
                                 rows_[seam].width != rows_[seam - 1].width);
  };
  Block best{{first, first}};
  Extent extent;
  u64 strongest_gap = 0, runs = 0;
  bool keeps_order = false;
  for (std::size_t next = first, end = first; !is_end(next); next = end, ++runs) {
    if (starts_anew(first, next)) break;
    const Row& row = rows_[next];
    const bool has_fit = !best.parts.empty();
    end = run_end(next, has_fit ? most_margin_rows + 1 : ~std::size_t{0});
    // A square takes on only its sums, or the rest of a larger one with blanks.
    if (has_fit && (may_be_text(row, next) || end - best.rows.end > most_margin_rows)) break;
    if (next > first && may_be_text(rows_[first], next) && stands_alone(next)) break;
    // Rows that are square already do not grow into a larger square across an empty line.
    keeps_order |= has_fit && row.above.lines > 0 && extent.height >= extent.width;
    extent.add(rows({next, end}));
    if (extent.height > extent.width + most_margin_rows || extent.is_sparse()) break;
    if (next > first) strongest_gap = std::max(strongest_gap, row.above.strength());

    if (runs >= largest_searched && extent.height + most_margin_rows < extent.width) continue;
    Parts parts = squares({first, end});
    if (parts.empty() || (keeps_order && parts[0].grid.width() != best.parts[0].grid.width()))
      continue;
    if (!may_go_on_at(end, strongest_gap)) best = {{first, end}, std::move(parts)};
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
  Extent extent;
  std::size_t end = first;
  for (; !is_end(end) && (end == first || rows_[end].touches_above()) && !starts_anew(first, end);
       ++end) {
    extent.add(rows({end, end + 1}));
    if (extent.height > std::max<u64>(extent.width, 3) || extent.is_sparse()) return first;
  }
  return extent.height == extent.width && extent.width >= 3 ? end : first;
}

// A label on one row alone, as in a column of names, starts a block. The exception is a block's
// only label, on its middle or last row.
bool Blocks::starts_anew(std::size_t first, std::size_t place) {
  const Row& row = rows_[place];
  const auto lacks_label = [&](std::size_t other) {
    return row.has_hanging_label || rows_[other].field(row.lead) == Field::empty;
  };
  if (place == first || !row.is_labelled() || !lacks_label(place - 1)) return false;
  if (rows_[first].is_labelled()) return true;
  const u64 order = row.stored - u64{!row.has_hanging_label}, above = place - first;
  const bool is_middle = above == order / 2 || above == (order - 1) / 2;
  return !is_middle && !is_end(place + 1) && rows_[place + 1].touches_above() &&
         lacks_label(place + 1);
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
  const auto may_be_title = [](const Row& row) { return row.is_doubtful() || row.cells < 3; };
  Span run{first, run_end(first)};
  Extent extent;
  extent.add(rows(run));
  for (u64 spacing = 0; !is_end(run.end) && !starts_anew(first, run.end);) {
    const Span next{run.end, run_end(run.end)};
    const Row &last = rows_[run.first], &row = rows_[next.first];
    // After enough rows for a square, a title or an order may start the next block.
    const bool is_in_series = run.size() >= 3 && may_be_miscounted(row, last);
    if (extent.height >= extent.width && !are_alike(last, row) && !is_in_series &&
        (may_be_title(row) || may_be_title(rows_[first])))
      break;
    if (const u64 gap = row.above.strength(); gap > 0) {
      // Empty lines part blocks, unless they are evenly spaced between thin strips of one.
      const bool are_strips = 2 * std::max(run.size(), next.size()) < std::max<u64>(row.width, 3) &&
                              (spacing == 0 || gap <= spacing);
      if (row.above.lines > 0 && !are_strips) break;
      if (row.width != last.width && extent.width <= largest_searched) break;
      spacing = std::max(spacing, gap);
    }
    extent.add(rows(next));
    if (extent.is_sparse() || stands_alone(next.first)) break;
    run = next;
  }
  return run.end;
}

std::size_t Blocks::run_end(std::size_t first, std::size_t most) {
  std::size_t end = first + 1;
  while (end - first < most && !is_end(end) && rows_[end].touches_above() &&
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

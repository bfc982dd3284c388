#include "read/series.hpp"

#include "read/number.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

// The cells of a line that is a square by itself. Blanks at its ends count if that makes one.
std::optional<Grid> flat_square(const Grid& line, Layout layout) {
  Grid cells = line.trimmed();
  // A number before a name is part of the label.
  if (cells.width() > 3 && cells.field(0, 1) == Field::word && exact_root(cells.width()) == 0)
    cells = cells.part({0, 1, 1, cells.width() - 1}).trimmed();
  if (cells.width() == 0) return std::nullopt;
  const u64 least_order = layout == Layout::flat ? 2 : 3;
  if (const Margins room = cells.side_margins();
      room.left + room.right > 0 &&
      exact_root(cells.width() + room.left + room.right) >= least_order)
    return cells.with_margins(room);
  return exact_root(cells.width()) >= least_order ? std::optional(std::move(cells)) : std::nullopt;
}

bool is_in_order(const Grid& line) {
  if (!line.is_number(0, 0)) return false;
  const std::span values(line.place(0, 0), line.cells_in_row(0));
  return std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater{});
}

bool is_flat(const Blocks& blocks, Span rows) {
  const auto line = [&](std::size_t k) {
    return k < rows.end ? flat_square(blocks.grid({k, k + 1}), Layout::automatic) : std::nullopt;
  };
  const auto first = line(rows.first), second = line(rows.first + 1);
  if (!first) return false;
  if (is_semi_magic(*first)) return true;
  const Row& row = blocks.row(rows.first);
  const bool has_brackets = row.spacing.find(Row::bracket_spacing) != std::string::npos;
  if (rows.size() > 1) return second && !has_brackets && look_like_squares(*first, *second);
  const bool only_lists_values = row.prose > 1 && is_in_order(*first);
  return !row.is_sentence && !only_lists_values && 2 * row.cells > first->width();
}

bool is_stacked(const Blocks& blocks, Span rows, Layout layout) {
  if (blocks.alike_end(rows) < rows.end) return false;
  const Grid grid = blocks.grid(rows).trimmed();
  const u64 n = grid.width(), height = rows.size();
  if (n < (layout == Layout::grid ? 2 : 3) || height < 2 * n || grid.height() != height ||
      (height % n != 0 && !blocks.goes_on(rows)))
    return false;
  for (u64 r = 1; r < height; ++r)
    if (r % n != 0 && grid.row(r).above.strength() != grid.row(1).above.strength()) return false;
  const Grid first = grid.part({0, 0, n, n}), second = grid.part({n, 0, n, n});
  if (layout == Layout::grid) return true;
  return grid.row(0).is_doubtful() ? is_semi_magic(first) : look_like_squares(first, second);
}

void read_flat(const Grid& line, const Row& neighbour, Layout layout, Answers& answers) {
  const Row& row = line.row(0);
  if (const auto square = flat_square(line, layout)) return answers.add_square(*square);
  if (row.cells < 3 || (row.is_doubtful() && !may_be_miscounted(row, neighbour)))
    return answers.skip(line);
  const Grid cells = line.trimmed();
  const Refusal miscounted{
      row.line, fmt::format("{} numbers on one line do not make a square", cells.width())};
  answers.refuse(cells, first_bad_field(cells).value_or(miscounted));
}

// Returns the end of the last whole square.
std::size_t read_stacked(const Blocks& blocks, Span rows, Answers& answers) {
  const u64 n = blocks.grid(rows).trimmed().width();
  std::size_t next = rows.first;
  for (; n > 1 && next + n <= rows.end; next += n) {
    const Grid grid = blocks.grid({next, next + n}).trimmed();
    auto square = grid.is_square() ? framed_square(grid, Layout::grid) : std::nullopt;
    if (!square) break;
    answers.add({std::move(*square)});
  }
  return next;
}

}  // namespace

std::optional<Series> series_in(const Blocks& blocks, Span rows, Layout layout) {
  // The first line may be a square with a cell or two too few or too many.
  const bool starts_badly = rows.size() > 1 &&
                            may_be_miscounted(blocks.row(rows.first), blocks.row(rows.first + 1)) &&
                            blocks.alike_end(rows) == rows.first + 1;
  if (layout == Layout::automatic &&
      (is_flat(blocks, rows) || (starts_badly && is_flat(blocks, {rows.first + 1, rows.end}))))
    return Series::flat;
  return is_stacked(blocks, rows, layout) ? std::optional(Series::stacked) : std::nullopt;
}

std::size_t read_series(const Blocks& blocks, Span rows, Series& series, Layout layout,
                        Answers& answers) {
  const bool goes_on = blocks.goes_on(rows);
  if (goes_on) rows.end -= std::min<std::size_t>(rows.size() - 1, 2);
  if (series == Series::flat)
    for (std::size_t k = rows.first; k < rows.end; ++k)
      read_flat(blocks.grid({k, k + 1}), blocks.row(rows.first), layout, answers);
  if (series != Series::stacked) return rows.end;

  const std::size_t alike = blocks.alike_end(rows);
  const Span rest{read_stacked(blocks, {rows.first, alike}, answers), rows.end};
  if (rest.size() == 0 || (goes_on && rest.first > rows.first)) return rest.first;
  const Grid grid = blocks.grid(rest);
  answers.refuse(
      grid, why_no_square(grid, goes_on)
                .with("; if a row is missing further up, the squares since then were misread"));
  series = Series::unreadable;
  return rows.end;
}

}  // namespace loshu

// A square among headings and sums, and other evidence that the values give.
#include "read/number.hpp"
#include "read/shape.hpp"

namespace loshu {
namespace {

struct Frame {
  bool heading, index, row_sums, column_sums;
};

template <class At>
bool all_count_up(u64 count, At at) {
  const auto first = count < 2 ? std::nullopt : at(0);
  if (first != 0 && first != 1) return false;
  for (u64 i = 1; i < count; ++i)
    if (at(i) != *first + static_cast<i64>(i)) return false;
  return true;
}

std::optional<i64> number_at(const Grid& grid, u64 r, u64 c) {
  return grid.is_number(r, c) ? std::optional(grid.value(r, c)) : std::nullopt;
}

bool column_counts_up(const Grid& grid, u64 top, u64 count) {
  return all_count_up(count, [&](u64 r) { return number_at(grid, top + r, 0); });
}

// at(line, k) for k below n are a line's cells, and at(line, n) its stated sum. Most must be right,
// not all: a square with a typo still has its margins. A line of zeros is no evidence.
template <class At>
bool most_sums_match(u64 n, At at) {
  constexpr u64 enough_misses = 16;  // at the start, to give up on a large square
  u64 misses = 0;
  for (u64 line = 0; line < n && 2 * misses < n; ++line) {
    if (line == enough_misses && misses == line) return false;
    Wide sum = 0;
    bool is_zeros = true;
    for (u64 k = 0; k < n; ++k) {
      const i64 value = at(line, k).value_or(0);
      sum += value;
      is_zeros &= value == 0;
    }
    if (is_zeros || at(line, n) != sum) ++misses;
  }
  return 2 * misses < n;
}

// A worksheet gives every line the sum that it should have, which is more than any cell.
template <class At>
bool states_one_target(u64 n, At at) {
  const auto target = at(0, n);
  for (u64 line = 1; line < n; ++line)
    if (at(line, n) != target) return false;
  for (u64 k = 0; k < n * n; ++k)
    if (at(k / n, k % n) >= target) return false;
  return n >= 3;
}

// Whether the last line is the first's sum again and again: a margin too, of a square cut short.
template <class At>
bool ends_in_sums(u64 n, At at) {
  for (u64 k = 0; k < n; ++k)
    if (at(n - 1, k) != at(0, n)) return false;
  return true;
}

// A number by itself in a padded row: the order, or else one that no square has room for.
bool is_lone_number(const Grid& grid, u64 r, u64 order) {
  if (grid.is_square() || grid.cells_in_row(r) != 1 || !grid.is_number(r, 0)) return false;
  const Margins room = grid.side_margins();
  return room.left + room.right == 0 || (r == 0 && grid.value(0, 0) == static_cast<i64>(order));
}

// Whether a first row or column is a margin: it counts up, or holds only the diagonals' sums.
template <class At>
bool is_outer_line(u64 n, bool is_summed, At at) {
  for (u64 k = 0; k < n && is_summed; ++k) is_summed = !at(k);
  return is_summed || all_count_up(n, at);
}

template <class At>
bool is_of_sums(u64 n, At at) {
  return (most_sums_match(n, at) || states_one_target(n, at)) && !ends_in_sums(n, at);
}

std::optional<Part> square_within(const Grid& grid, Frame frame) {
  const u64 top = u64{frame.heading}, left = u64{frame.index};
  const u64 n = grid.height() - top - u64{frame.column_sums};
  if (n < 2) return std::nullopt;

  // If the whole is square too, only an empty corner or two margins of sums can outweigh that.
  const bool is_summed = frame.row_sums && frame.column_sums && n >= 3;
  if (grid.is_square() && !is_summed &&
      (!frame.heading || !frame.index || is_cell(grid.field(0, 0))))
    return std::nullopt;

  const auto across = [&](u64 r, u64 c) { return number_at(grid, top + r, left + c); };
  const auto down = [&](u64 c, u64 r) { return across(r, c); };
  const auto index = [&](u64 r) { return number_at(grid, top + r, 0); };
  const auto heading = [&](u64 c) { return number_at(grid, 0, left + c); };
  if (frame.index && !is_outer_line(n, is_summed, index)) return std::nullopt;
  const bool has_heading = frame.heading && is_outer_line(n, is_summed, heading);
  if (frame.heading && !has_heading && !is_lone_number(grid, 0, n)) return std::nullopt;
  if (frame.row_sums && !is_of_sums(n, across)) return std::nullopt;
  const bool has_sums = frame.column_sums && is_of_sums(n, down);
  if (frame.column_sums && !has_sums && !is_lone_number(grid, top + n, n)) return std::nullopt;

  Part square{Part::Kind::square, grid.part({top, left, n, n})};
  if (square.grid.is_ragged()) return std::nullopt;
  if (frame.heading)
    square.notes.push_back(all_count_up(n, heading) ? Note::heading : Note::lone_numbers);
  if (frame.index)
    square.notes.push_back(all_count_up(n, index) ? Note::index : Note::lone_numbers);
  if (frame.row_sums && states_one_target(n, across)) square.stated_sum = across(0, n);
  if (has_sums && states_one_target(n, down)) square.stated_sum = down(0, n);
  if (frame.row_sums) square.notes.push_back(Note::row_sums);
  if (frame.column_sums) square.notes.push_back(has_sums ? Note::column_sums : Note::lone_numbers);
  return square;
}

}  // namespace

std::optional<Part> framed_square(const Grid& grid, Layout layout) {
  const u64 height = grid.height(), width = grid.width();
  if (height < 2 || height > width + 2 || width > height + 2) return std::nullopt;
  const bool is_whole = grid.is_square() && !grid.is_ragged();
  const bool is_certain = is_whole && is_cell(grid.field(0, 0)) && layout == Layout::grid &&
                          is_cell(grid.field(height - 1, width - 1));
  std::optional<Part> found;
  for (unsigned choice = 15; choice > 0 && !found && !is_certain; --choice) {
    const Frame frame{(choice & 1) != 0, (choice & 2) != 0, (choice & 4) != 0, (choice & 8) != 0};
    if (height + u64{frame.index} + u64{frame.row_sums} ==
        width + u64{frame.heading} + u64{frame.column_sums})
      found = square_within(grid, frame);
  }
  if (!found && is_whole) found = Part{Part::Kind::square, grid};
  if (found && found->grid.column(0) == grid.column(0) &&
      column_counts_up(found->grid, 0, found->grid.height()) && width >= 3)
    found->notes.push_back(Note::counting_column);
  if (found && is_whole && exact_root(width) >= 3 && layout == Layout::automatic)
    found->notes.push_back(Note::one_grid);
  return found;
}

bool counts_up(const Grid& grid, u64 row) {
  return all_count_up(grid.width(), [&](u64 c) { return number_at(grid, row, c); });
}

bool has_headings(const Grid& grid) {
  return !is_cell(grid.field(0, 0)) && column_counts_up(grid, 1, grid.height() - 1) &&
         all_count_up(grid.width() - 1, [&](u64 c) { return number_at(grid, 0, 1 + c); });
}

bool is_semi_magic(const Grid& grid) {
  const u64 width = grid.width(), n = exact_root(grid.height() * width);
  std::vector<Wide> sums(2 * n);
  for (u64 k = 0; k < n * n; ++k) {
    if (!grid.is_number(k / width, k % width)) return false;
    sums[k / n] += grid.value(k / width, k % width);
    sums[n + k % n] += grid.value(k / width, k % width);
  }
  return n > 0 && std::equal(sums.begin() + 1, sums.end(), sums.begin());
}

bool look_like_squares(const Grid& first, const Grid& second) {
  const auto each_number = [](const Grid& grid, auto visit) {
    for (u64 r = 0; r < grid.height(); ++r)
      for (u64 c = 0; c < grid.width(); ++c)
        if (grid.is_number(r, c)) visit(grid.value(r, c));
  };
  std::optional<i64> least, greatest;
  each_number(first, [&](i64 value) {
    least = std::min(least.value_or(value), value);
    greatest = std::max(greatest.value_or(value), value);
  });
  bool has_least = false, has_greatest = false;
  each_number(second, [&](i64 value) {
    has_least |= value == least;
    has_greatest |= value == greatest;
  });
  return (has_least && has_greatest) || is_semi_magic(first) || is_semi_magic(second);
}

}  // namespace loshu

// A square among headings and sums, and other evidence that the values give.
#include "read/shape.hpp"

#include <cmath>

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
// not all: a square with a typo still has its margins. A line with blanks is right if it has the
// sum that the next has. A sum of 0 is no evidence.
template <class At>
bool most_sums_match(u64 n, At at) {
  u64 misses = 0;
  for (u64 line = 0; line < n && 2 * misses < n; ++line) {
    Wide sum = 0;
    bool is_full = true;
    for (u64 k = 0; k < n; ++k) {
      is_full &= at(line, k).has_value();
      sum += at(line, k).value_or(0);
    }
    const i64 stated = at(line, n).value_or(0);
    if (stated == 0 || (is_full ? sum != stated : at((line + 1) % n, n) != stated)) ++misses;
  }
  return 2 * misses < n;
}

// A number by itself in a padded row, such as the order or the sum. It is no row of cells unless
// the padding leaves room for that.
bool is_lone_number(const Grid& grid, u64 r, u64 order) {
  if (grid.cells_in_row(r) != 1) return false;
  const Margins room = grid.side_margins();
  return room.left + room.right == 0 || (r == 0 && grid.value(0, 0) == static_cast<i64>(order));
}

std::optional<Part> square_within(const Grid& grid, Frame frame) {
  const u64 top = u64{frame.heading}, left = u64{frame.index};
  const u64 n = grid.height() - top - u64{frame.column_sums};
  if (n < 2 || n + left + u64{frame.row_sums} != grid.width()) return std::nullopt;
  const auto at = [&](u64 r, u64 c) { return number_at(grid, top + r, left + c); };

  // If the whole is square too, only an empty corner or two margins of sums can outweigh that.
  if (grid.is_square() && !(frame.row_sums && frame.column_sums && n >= 3) &&
      !(frame.heading && frame.index && !is_cell(grid.field(0, 0))))
    return std::nullopt;
  if (frame.index && !column_counts_up(grid, top, n)) return std::nullopt;
  if (frame.row_sums && !most_sums_match(n, at)) return std::nullopt;

  std::vector<Note> notes;
  const auto sets_aside = [&](u64 r, bool is_margin, Note note) {
    notes.push_back(is_margin ? note : Note::lone_numbers);
    return is_margin || (!grid.is_square() && is_lone_number(grid, r, n));
  };
  const auto heading = [&](u64 c) { return number_at(grid, 0, left + c); };
  if (frame.heading && !sets_aside(0, all_count_up(n, heading), Note::heading)) return std::nullopt;
  if (frame.column_sums &&
      !sets_aside(top + n, most_sums_match(n, [&](u64 c, u64 r) { return at(r, c); }),
                  Note::column_sums))
    return std::nullopt;
  if (frame.index) notes.push_back(Note::index);
  if (frame.row_sums) notes.push_back(Note::row_sums);

  Grid square = grid.part({top, left, n, n});
  if (square.is_ragged()) return std::nullopt;
  return Part{Part::Kind::square, std::move(square), std::move(notes)};
}

}  // namespace

u64 exact_root(u64 count) {
  const auto root = static_cast<u64>(std::llround(std::sqrt(static_cast<double>(count))));
  return root * root == count ? root : 0;
}

std::optional<Part> framed_square(const Grid& grid, Layout layout) {
  const u64 height = grid.height(), width = grid.width();
  if (height < 2 || height > width + 2 || width > height + 2) return std::nullopt;
  const bool is_whole = grid.is_square() && !grid.is_ragged();
  const bool is_certain = is_whole && layout == Layout::grid && is_cell(grid.field(0, 0)) &&
                          is_cell(grid.field(height - 1, width - 1));
  std::optional<Part> found;
  for (unsigned choice = 1; choice < 16 && !found && !is_certain; ++choice) {
    found = square_within(
        grid, {(choice & 1) != 0, (choice & 2) != 0, (choice & 4) != 0, (choice & 8) != 0});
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

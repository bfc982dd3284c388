// Empty rows and columns, where leaving them all out, or all in, gives no square.
#include "read/shape.hpp"

namespace loshu {
namespace {

// The margins that would make it square, if they can be taken in only one way.
std::optional<Margins> margins_lacking(const Grid& grid, const Margins& room) {
  const bool lacks_rows = grid.height() < grid.width();
  const u64 lacking = lacks_rows ? grid.width() - grid.height() : grid.height() - grid.width();
  const u64 before = std::min(lacks_rows ? room.above : room.left, lacking),
            after = std::min(lacks_rows ? room.below : room.right, lacking);
  if (before + after != lacking) return std::nullopt;
  return lacks_rows ? Margins{before, after, 0, 0} : Margins{0, 0, before, after};
}

}  // namespace

std::optional<Part> square_as_laid_out(const Grid& grid, const Margins& room, bool expects_blanks) {
  const u64 n = grid.width() + room.left + room.right;
  const bool fits = grid.height() + room.above + room.below == n;
  const auto used = fits                                      ? room
                    : n == grid.width() && grid.height() <= n ? margins_lacking(grid, room)
                                                              : std::nullopt;
  if (n < 3 || !used) return std::nullopt;
  std::vector<i64> values;
  bool has_empty_field = false;
  for (u64 r = 0; r < grid.height(); ++r) {
    for (u64 c = 0; c < grid.width(); ++c) {
      if (grid.is_number(r, c)) values.push_back(grid.value(r, c));
      has_empty_field |= grid.field(r, c) == Field::empty;
    }
  }
  std::ranges::sort(values);
  if (values.empty() || std::ranges::adjacent_find(values) != values.end()) return std::nullopt;

  const u64 inner = grid.width();
  if (grid.is_square() && inner >= 3 && inner < n) {
    // Sheets have margins, above all on the top and left. Values that suit just the larger order
    // show that these are none.
    const bool suits_larger =
        values[0] > 0 && values.back() > Wide{inner} * inner && values.back() <= Wide{n} * n;
    const bool is_larger = expects_blanks ? suits_larger || room.right + room.below > 0
                                          : suits_larger && has_empty_field;
    if (is_semi_magic(grid)) return std::nullopt;
    if (!is_larger) return Part{Part::Kind::square, grid, {Note::margins_left_out}};
  } else if (!has_empty_field && (inner >= 3 || grid.height() >= 3)) {
    return std::nullopt;
  }
  Part square{Part::Kind::square, grid.with_margins(*used)};
  if (inner < n || grid.height() < n) square.notes.push_back(Note::margins_as_blanks);
  return square;
}

std::optional<Part> part_with_empty_lines(const Grid& grid, const Margins& room, Layout layout) {
  using enum Part::Kind;
  const u64 height = grid.height(), width = grid.width(), n = std::max(height, width);
  const u64 most_rows = height + room.above + room.below,
            most_columns = width + room.left + room.right;
  const bool is_whole = grid.is_square() && grid.cells_in_row(0) + grid.cells_in_row(n - 1) == 4;
  if (!grid.is_ragged() && !is_whole && !has_headings(grid)) {
    if (most_rows == most_columns && most_rows >= 3 && (n < 3 || height != width))
      return Part{square, grid.with_margins(room), {Note::margins_as_blanks}};
    if (n >= 3 && height != width && height > 1 && std::min(most_rows, most_columns) >= n) {
      const auto used = margins_lacking(grid, room);
      if (used) return Part{square, grid.with_margins(*used), {Note::margins_as_blanks}};
      return Part{unreadable, grid, {}, "; if a row or column at its edge is blank, put _ in it"};
    }
  }

  const Grid compact = grid.compacted();
  const bool is_spaced = compact.height() != height || compact.width() != width;
  auto found = framed_square(compact, layout);
  // A larger square that needs no spacing dropped was turned down before, for its brackets.
  if (!found || is_spaced != (found->grid.width() >= 3)) return std::nullopt;
  if (is_spaced) found->notes.push_back(Note::spacers);
  return found;
}

}  // namespace loshu

// Squares side by side: set apart by a column with no cell, by brackets, or by a wide gap.
#include "read/number.hpp"
#include "read/shape.hpp"

namespace loshu {
namespace {

// For each column, whether the gap after it is wide: nearer the widest than the narrowest, or just
// wider than that if it falls where squares of the grid's height would end. Padding makes gaps too.
std::vector<bool> wide_gaps(const Grid& grid) {
  std::vector<u64> spacings(grid.width() - 1);
  for (u64 c = 0; c < spacings.size(); ++c) spacings[c] = grid.spacing_after(c);
  const auto [narrowest, widest] = std::ranges::minmax(spacings);
  std::vector<bool> is_wide(grid.width());
  const u64 n = grid.height();
  bool ends_are_wider = grid.width() > n && grid.width() % n == 0;
  for (u64 c = n - 1; c < spacings.size(); c += n) ends_are_wider &= spacings[c] > narrowest;
  for (u64 c = 0; c < spacings.size(); ++c)
    is_wide[c] = ends_are_wider ? (c + 1) % n == 0 : 2 * spacings[c] > narrowest + widest;
  return is_wide;
}

// Brackets always part squares. A wide gap may be only a way to show a square's quadrants.
bool stays_one_square(Part& square) {
  const Grid& grid = square.grid;
  const u64 n = grid.width();
  const std::string& first = grid.row(0).spacing;
  if (n < 6 && first.find(Row::bracket_spacing) == first.npos) return true;
  for (u64 c = 0; c + 1 < n; ++c)
    if (grid.spacing_after(c) == Row::bracket_spacing) return false;
  const auto is_wide = wide_gaps(grid);
  const auto piece = static_cast<u64>(std::ranges::find(is_wide, true) - is_wide.begin()) + 1;
  if (piece >= 3 && n % piece == 0 &&
      static_cast<u64>(std::ranges::count(is_wide, true)) == n / piece - 1)
    square.notes.push_back(Note::across_gap);
  return true;
}

std::optional<Part> one_square(const Grid& grid, Layout layout) {
  auto square = framed_square(grid, layout);
  return square && stays_one_square(*square) ? square : std::nullopt;
}

// Sums may be set off from their square by an empty row and column.
std::optional<Part> square_with_spaced_sums(const Grid& grid, Layout layout) {
  auto square = one_square(grid.compacted(), layout);
  const auto notes_sums = [](Note note) {
    return note == Note::row_sums || note == Note::column_sums;
  };
  const bool has_sums = square && std::ranges::any_of(square->notes, notes_sums);
  return has_sums && square->grid.width() >= 3 ? square : std::nullopt;
}

Part part_between(const Grid& grid, u64 first, u64 end, Layout layout) {
  Grid piece = grid.part({0, first, grid.height(), end - first}).trimmed();
  if (auto square = one_square(piece, layout); square && square->grid.width() >= 3)
    return std::move(*square);
  u64 cells = 0;
  bool follows_word = false;
  for (u64 r = 0; r < piece.height(); ++r) {
    cells += piece.cells_in_row(r);
    follows_word |= first > 0 && piece.row(r).field(piece.column(0) - 1) == Field::word;
  }
  using enum Part::Kind;
  const bool is_narrow =
      piece.height() == 1 || (piece.width() < 3 && piece.field(0, 0) != Field::bad);
  return {follows_word && is_narrow ? remark : cells < 3 ? stray : unreadable, std::move(piece)};
}

// The square beside `neighbour`, one empty column away and as high as the grid, if it has all the
// cells of `piece` and there is room for its blanks.
std::optional<Grid> slot_beside(const Grid& grid, const Grid& neighbour, const Grid& piece) {
  const u64 n = grid.height(), first = piece.column(0), end = first + piece.width();
  const bool is_right = first > neighbour.column(0);
  if (!is_right && neighbour.column(0) <= n) return std::nullopt;
  const u64 start =
      is_right ? neighbour.column(0) + neighbour.width() + 1 : neighbour.column(0) - 1 - n;
  const Grid tall = grid.part({0, first - grid.column(0), n, piece.width()});
  const Margins room = tall.side_margins();
  if (start > first || end > start + n || first - start >= room.left + u64{!is_right} ||
      start + n - end >= room.right + u64{is_right} || n != neighbour.height())
    return std::nullopt;
  return tall.with_margins({0, 0, first - start, start + n - end});
}

// Neighbours that are no squares by themselves are taken together: they may be one with blanks.
Parts cut(const Grid& grid, const std::vector<bool>& has_cell, const std::vector<bool>& cut_after,
          Layout layout) {
  Parts parts;
  std::optional<std::pair<u64, u64>> loose;
  const auto add_loose = [&] {
    if (loose) parts.push_back(part_between(grid, loose->first, loose->second, layout));
    loose.reset();
  };
  for (u64 first = 0, c = 0; c < grid.width(); ++c) {
    if (!has_cell[c]) first = c + 1;
    if (!has_cell[c] || (c + 1 < grid.width() && has_cell[c + 1] && !cut_after[c])) continue;
    if (Part part = part_between(grid, first, c + 1, layout); part.kind == Part::Kind::square) {
      add_loose();
      parts.push_back(std::move(part));
    } else {
      loose = {loose ? loose->first : first, c + 1};
    }
    first = c + 1;
  }
  add_loose();
  for (std::size_t k = 0; k < parts.size() && parts.size() > 1; ++k) {
    const Part& neighbour = parts[k > 0 ? k - 1 : 1];
    if (parts[k].kind == Part::Kind::square || neighbour.kind != Part::Kind::square) continue;
    if (auto slot = slot_beside(grid, neighbour.grid, parts[k].grid))
      parts[k] = {Part::Kind::square, std::move(*slot), {Note::margins_as_blanks}};
  }
  return parts;
}

// As nine pupils' answers have, though they are nine lines of nine.
bool has_named_square_on_a_line(const Grid& grid) {
  if (!grid.row(0).is_labelled() || !grid.is_square() || exact_root(grid.width()) < 3) return false;
  for (u64 r = 0; r < grid.height(); ++r)
    if (is_semi_magic(grid.part({r, 0, 1, grid.width()}))) return !is_semi_magic(grid);
  return false;
}

u64 count_of(const Parts& parts, Part::Kind kind) {
  return static_cast<u64>(std::ranges::count(parts, kind, &Part::kind));
}

Parts only(Part&& part) {
  Parts parts;
  parts.push_back(std::move(part));
  return parts;
}

}  // namespace

Parts parts_of(const Grid& grid, Layout layout) {
  if (grid.height() < 3 || grid.width() < 3) return {};
  if (layout == Layout::automatic && has_named_square_on_a_line(grid)) return {};
  const std::vector<bool> has_cell = grid.columns_with_cells();
  Parts parts;
  const bool has_gap = std::ranges::count(has_cell, false) > 0;
  if (auto square =
          has_gap || !grid.is_square() ? square_with_spaced_sums(grid, layout) : std::nullopt)
    return only(std::move(*square));
  if (has_gap) {
    parts = cut(grid, has_cell, std::vector<bool>(grid.width()), layout);
    if (count_of(parts, Part::Kind::square) == parts.size() && parts.size() > 1) return parts;
  }
  if (auto square = one_square(grid, layout)) return only(std::move(*square));

  // Three lines of nine, each in three groups, may be a square each.
  if (!are_squares(parts) && !is_semi_magic(grid.part({0, 0, 1, grid.width()})))
    parts = cut(grid, has_cell, wide_gaps(grid), layout);
  return count_of(parts, Part::Kind::square) > 0 ? parts : Parts{};
}

bool are_squares(const Parts& parts) {
  using enum Part::Kind;
  return !parts.empty() && count_of(parts, square) > 0 &&
         count_of(parts, square) + count_of(parts, remark) == parts.size();
}

}  // namespace loshu

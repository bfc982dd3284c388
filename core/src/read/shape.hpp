// Finds the squares in a grid by its shape. Whether their fields are cells is a later question.
#pragma once

#include "read/grid.hpp"
#include "read/notes.hpp"

namespace loshu {

struct Part {
  enum class Kind {
    square,  // its fields, row by row, are a square's
    remark,  // words and a few numbers, beside a square
    stray,   // a number or two, beside a square
    unreadable,
  };
  Kind kind;
  Grid grid;
  std::vector<Note> notes{};
  std::string_view advice{};  // if it is unreadable
  std::optional<i64> stated_sum{};
};

using Parts = std::vector<Part>;

// The square that a trimmed grid is, once headings and sums are set aside.
std::optional<Part> framed_square(const Grid& grid, Layout layout);

// One square, or squares side by side with whatever else is there. Empty if there is no square.
Parts parts_of(const Grid& grid, Layout layout);

// Whether there are squares, and nothing but remarks besides.
bool are_squares(const Parts& parts);

// For a trimmed grid that is no square as it stands, and has this room round it. Cells keep their
// places if they can, so empty lines at the edge become blanks. Failing that, those inside are only
// spacing. This also finds squares of order 2.
std::optional<Part> part_with_empty_lines(const Grid& grid, const Margins& room, Layout layout);

// A trimmed grid with empty fields, if the room round it makes a square of distinct values. Few
// clues are easily taken for lone numbers, spacing or margins, so this is tried before all else.
std::optional<Part> square_as_laid_out(const Grid& grid, const Margins& room, bool expects_blanks);

// Whether its first row and column count up from an empty corner.
bool has_headings(const Grid& grid);

// Whether the row has two or more numbers, which go 0, 1, 2, ... or 1, 2, 3, ...
bool counts_up(const Grid& grid, u64 row);

// Whether its fields, taken row by row as a square, are numbers with one sum in rows and columns.
bool is_semi_magic(const Grid& grid);

// Evidence that these are two squares and not one grid cut in two: the first is semi-magic, or its
// least and greatest values are in the second too.
bool look_like_squares(const Grid& first, const Grid& second);

}  // namespace loshu

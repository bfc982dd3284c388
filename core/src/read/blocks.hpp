// Divides a table into blocks. Each is reported as one square, or as one error.
#pragma once

#include "read/frame.hpp"

namespace loshu::read {

struct Block {
  enum class Kind {
    grid,  // a square; it is ambiguous if it has several frames
    rectangle,
    spread,  // a whole square, but for empty rows and columns inside its window
    flat,    // a square whose window is one line
    unreadable,
    aside,  // a few numbers that are not meant for a square
  };
  bool is_square() const { return kind <= Kind::flat; }
  bool is_whole_grid() const { return kind == Kind::grid && frames[0].is_whole; }
  // Without its margins, if those are known.
  Area cells() const { return frames.size() == 1 ? frames[0].window : area; }

  Kind kind;
  Area area;  // of its cells and margins
  std::vector<Frame> frames{};
  std::optional<std::string> title{};
  Area title_area{};
};

// A way to divide a region that is not one square into pieces that may be.
struct Cut {
  // How surely it falls between squares. That decides when neighbouring pieces are joined again.
  enum class Trust {
    firm,   // pieces with no square are joined only if that makes one
    weak,   // pieces with no square are always joined
    loose,  // so are squares with blanks, if a neighbour's numbers may belong to them
  };
  std::vector<Area> (*pieces)(const Region& region);  // from the top or the left
  Trust trust;
};

// In the order in which they are tried. The first three are at brackets, names and empty lines.
std::span<const Cut> all_cuts();

// Where the cells are, if each row of the region is a square by itself.
Area flat_area(const Region& region);
// Whether row r is as long as a square, in those columns.
bool is_flat(const Table& table, u64 r, Area columns);

// Makes the table's fractions text, if without them it holds squares that are at least
// half filled, and no other block is on their rows.
void turn_scores_into_text(Table& table);

// Whether the region's cells are all numbers, and are meant for one rectangle.
bool is_rectangle(const Region& region);

// In reading order.
std::vector<Block> find_blocks(const Table& table);

// The block for a region that no frame fits and no cut divides, unless there is nothing to report.
std::optional<Block> leftover(const Region& region);
// Whether it is in CSPLib's form: the order and a count, then each clue's row, column and value.
bool is_list_of_clues(const Region& region);

// Why a block is not one square of integers and blanks, if it is not: its line, the cause and a
// cure.
std::optional<Error> refusal_of(const Table& table, const Block& block);

}  // namespace loshu::read

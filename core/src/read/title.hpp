// Keeps the latest lines of text, and gives them to the blocks below them as titles.
#pragma once

#include "read/grid.hpp"
#include "read/notes.hpp"

namespace loshu {

using Title = std::optional<std::string>;

// The words just before a grid's first row, if no other row has different ones: a name in a column
// of names.
Title label_of(const Grid& grid);

class Titles {
 public:
  // Text that becomes no title is noted.
  explicit Titles(Notes& notes) : notes_(notes) {}

  void add(const Row& text);
  // One for each of these blocks, which stand side by side.
  std::vector<Title> take(std::span<const Grid* const> blocks);
  void skip_all();
  // Empty rows and no block follow the latest text, as when a pupil has filled nothing in.
  void skip_above_empty_grid();

 private:
  struct Line {
    u64 number;
    std::string text;
    bool touches_block;  // the one above it
  };

  Notes& notes_;
  std::vector<Line> lines_;  // the last two since the last block
  bool follows_block_ = false, titles_stand_off_ = false;
};

}  // namespace loshu

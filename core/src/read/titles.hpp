// The names of the squares in a table, and the names that have no square.
#pragma once

#include "read/blocks.hpp"

#include <unordered_map>

namespace loshu::read {

// A name comes once in a table. Text that comes again, such as "Class:", is part of a form.
class UniqueTexts {
 public:
  explicit UniqueTexts(const Table& table);
  bool contains(const TableRow::Text& text) const { return counts_.at(text.text) == 1; }

 private:
  std::unordered_map<std::string_view, u64> counts_;
};

// The row's text in these columns, without the dates in front of it.
std::string name_in(const TableRow& row, u64 left, u64 right);

// Gives each block the name on its rows, or else the nearest one above it.
void add_titles(const Table& table, const UniqueTexts& unique, std::vector<Block>& blocks);

// Gives each name with no whole square the cells where the other names have theirs, even if those
// are all blank. They may reach past the table's end.
void align_answers(const Table& table, const UniqueTexts& unique, std::vector<Block>& blocks);

}  // namespace loshu::read

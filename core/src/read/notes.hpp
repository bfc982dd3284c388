// What the reader skipped or assumed. Each kind is said once, however long the input.
#pragma once

#include <loshu/read.hpp>

namespace loshu {

enum class Note {
  text,
  empty_grid,
  lone_numbers,
  words_beside,
  numbers_beside,
  heading,
  index,
  row_sums,
  column_sums,
  counting_column,
  margins_as_blanks,
  margins_left_out,
  spacers,
  across_gap,
  across_line,
  one_grid,
  flat,
  stacked,
};

class Notes {
 public:
  void add(Note note, u64 line);
  void forget(Note note);
  std::vector<ReadNote> sentences() const;

 private:
  struct Entry {
    Note note;
    u64 line, count;
  };
  std::vector<Entry> entries_;
};

}  // namespace loshu

#include "read/notes.hpp"

#include <fmt/format.h>

namespace loshu {
namespace {

ReadNote wording(Note note) {
  using enum Note;
  switch (note) {
    case text: return {"skipped as text"};
    case empty_grid: return {"skipped a title with only empty cells below it"};
    case lone_numbers: return {"skipped numbers that stand alone, as an order, count or sum"};
    case words_beside: return {"skipped the labels or remarks beside a square"};
    case numbers_beside: return {"skipped numbers that stand apart beside a square"};
    case heading: return {"skipped a row of column numbers above the square"};
    case index: return {"skipped a first column that numbers the rows"};
    case row_sums: return {"skipped a last column of row sums, without checking them all"};
    case column_sums: return {"skipped a last row of column sums, without checking them all"};
    case counting_column:
      return {
          "read the first column as cells, though it counts up; if it numbers the rows, empty the "
          "corner above it or look for a missing column"};
    case margins_as_blanks: return {"read empty rows or columns at the edge as blanks"};
    case margins_left_out:
      return {
          "left out the empty rows and columns round a square; if they are blanks, put _ in them"};
    case spacers: return {"skipped empty rows or columns inside a square"};
    case across_gap: return {"read as one square, across a wide gap"};
    case across_line: return {"read as one square, across an empty line"};
    case one_grid: return {"read as one grid", Remedy::flat_layout};
    case flat: return {"read each line as a square", Remedy::grid_layout};
    case stacked: return {"read as several squares, with nothing between them"};
  }
  return {};
}

}  // namespace

void Notes::add(Note note, u64 line) {
  const auto found = std::ranges::find(entries_, note, &Entry::note);
  if (found == entries_.end()) return entries_.push_back({note, line, 1});
  found->line = std::min(found->line, line);
  ++found->count;
}

void Notes::forget(Note note) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.note == note; });
}

std::vector<ReadNote> Notes::sentences() const {
  std::vector<ReadNote> result;
  for (const auto& [note, line, count] : entries_) {
    ReadNote& sentence = result.emplace_back(wording(note));
    sentence.text.insert(0, count == 1 ? fmt::format("line {}: ", line)
                                       : fmt::format("line {} and {} more: ", line, count - 1));
  }
  return result;
}

}  // namespace loshu

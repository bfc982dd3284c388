// Hands each block to the sink, with its title, and keeps the notes.
#pragma once

#include "read/input.hpp"
#include "read/refusal.hpp"
#include "read/shape.hpp"
#include "read/title.hpp"

#include <array>

namespace loshu {

class Answers {
 public:
  Answers(const Input& input, CellStore& store, const BlockSink& sink)
      : input_(input), store_(store), sink_(sink) {}

  // These may rearrange the squares' cells in the store.
  void add(const Parts& side_by_side);
  void add_square(const Grid& grid) { add_square(grid, title_of(grid), true); }

  void refuse(const Grid& grid, const Refusal& refusal) { refuse(grid, title_of(grid), refusal); }
  // One row: text, which may be a title, or numbers that stand alone or head the columns.
  void skip(const Grid& line);
  Titles& titles() { return titles_; }
  void note(Note note, u64 line) { notes_.add(note, line); }

  // Throws Error if there was no block.
  std::vector<ReadNote> finish();

 private:
  // A square of order 1 or 2 waits, since it is read only if nothing else comes.
  struct Waiting {
    std::vector<i64> cells;
    std::vector<bool> is_blank;
    u64 line;
    Title title;
    bool is_list = false;  // it is all on one line, as in a sentence
  };

  Title title_of(const Grid& grid) { return std::move(titles_.take(std::array{&grid})[0]); }
  void add_square(const Grid& grid, Title title, bool is_alone, std::optional<i64> stated_sum = {});
  void refuse(const Grid& grid, Title title, const Refusal& refusal);
  void add_text(const Grid& line);
  void add_lone_numbers(const Grid& grid);
  std::span<const i64> gather(const Grid& grid, bool is_alone, std::vector<bool>& is_blank);
  void give(const ReadBlock& block);
  void give_square(std::span<const i64> cells, std::vector<bool> is_blank, u64 line, Title title,
                   std::optional<i64> stated_sum = {});
  void turn_down_waiting();

  const Input& input_;
  CellStore& store_;
  const BlockSink& sink_;
  Notes notes_;
  Titles titles_{notes_};
  u64 blocks_ = 0, lone_numbers_ = 0, text_lines_ = 0;
  bool is_in_html_ = false;

  std::optional<Waiting> waiting_, lone_number_;
  std::optional<Refusal> nearest_miss_;  // among what was skipped, in case there is nothing else
  std::vector<i64> copy_;
};

}  // namespace loshu

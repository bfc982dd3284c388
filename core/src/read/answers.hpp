// Hands each block to the sink, with its title, and keeps the notes.
#pragma once

#include "read/input.hpp"
#include "read/refusal.hpp"
#include "read/shape.hpp"

namespace loshu {

class Answers {
 public:
  Answers(const Input& input, CellStore& store, const BlockSink& sink)
      : input_(input), store_(store), sink_(sink) {}

  // These may rearrange the parts' cells in the store.
  void add(Parts parts);
  void add_square(const Grid& grid, bool is_alone = true);

  void refuse(const Grid& grid, Refusal refusal, std::string_view advice = {});
  // One row: text, which may be a title, or numbers that stand alone or head the columns.
  void skip(const Grid& line);
  void note(Note note, u64 line) { notes_.add(note, line); }

  // Throws Error if there was no block.
  std::vector<ReadNote> finish();

 private:
  struct Text {
    u64 line;
    std::string text;
  };
  // A square of order 1 or 2 waits, since it is read only if nothing else comes.
  struct Waiting {
    std::vector<i64> cells;
    std::vector<bool> is_blank;
    u64 line;
    std::optional<std::string> title;
    bool is_list;  // it is all on one line, as in a sentence
  };

  void add_text(const Grid& line);
  void add_lone_numbers(const Grid& grid);
  void choose_titles(u64 line, u64 count, u64 width);
  std::optional<std::string> title_of(const Grid& grid);
  std::optional<std::string> next_title();
  std::span<const i64> gather(const Grid& grid, bool is_alone, std::vector<bool>& is_blank);
  void give(ReadBlock block);
  void give_square(std::span<const i64> cells, std::vector<bool> is_blank, u64 line,
                   std::optional<std::string> title);
  void turn_down_waiting();

  const Input& input_;
  CellStore& store_;
  const BlockSink& sink_;
  Notes notes_;
  u64 blocks_ = 0, lone_numbers_ = 0, text_lines_ = 0;
  bool is_in_html_ = false;

  std::vector<Text> texts_;          // the last two since the last block
  std::vector<std::string> titles_;  // of the next blocks, the last first
  std::optional<Waiting> waiting_, lone_number_;
  std::optional<Refusal> nearest_miss_;  // in the text, in case there is nothing else
  std::vector<i64> copy_;
};

}  // namespace loshu

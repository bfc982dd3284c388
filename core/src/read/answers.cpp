#include "read/answers.hpp"

#include "read/number.hpp"

#include <utility>

namespace loshu {

void Answers::add(const Parts& side_by_side) {
  using enum Part::Kind;
  std::vector<const Grid*> blocks;
  for (const Part& part : side_by_side)
    if (part.kind == square || part.kind == unreadable) blocks.push_back(&part.grid);
  std::vector<Title> titles = titles_.take(blocks);
  for (auto title = titles.begin(); const Part& part : side_by_side) {
    for (const Note note : part.notes) notes_.add(note, part.grid.first_line());
    if (part.kind == stray) notes_.add(Note::numbers_beside, part.grid.first_line());
    if (part.kind == square)
      add_square(part.grid, std::move(*title++), side_by_side.size() == 1, part.stated_sum);
    if (part.kind == unreadable)
      refuse(part.grid, std::move(*title++), why_no_square(part.grid).with(part.advice));
  }
}

void Answers::add_square(const Grid& grid, Title title, bool is_alone,
                         std::optional<i64> stated_sum) {
  if (const auto refusal = first_bad_field(grid)) return refuse(grid, std::move(title), *refusal);
  const u64 line = grid.first_line();
  const bool is_named = label_of(grid).has_value();
  bool has_words = false, is_evenly_spaced = true;
  for (u64 r = 0; r < grid.height(); ++r) {
    const Row& row = grid.row(r);
    has_words |= row.words > 0 && (!is_named || row.field(row.end() - 1) == Field::word);
    is_evenly_spaced &= r == 0 || grid.row(r).above.lines == grid.row(1).above.lines;
  }
  if (!is_evenly_spaced) notes_.add(Note::across_line, line);
  if (has_words) notes_.add(Note::words_beside, line);

  std::vector<bool> is_blank;
  const std::span<const i64> cells = gather(grid, is_alone, is_blank);
  if (cells.size() > 4 || input_.options().layout != Layout::automatic)
    return give_square(cells, std::move(is_blank), line, std::move(title), stated_sum);

  const bool is_first = blocks_ == 0 && !waiting_;
  turn_down_waiting();
  waiting_ = Waiting{{cells.begin(), cells.end()},
                     std::move(is_blank),
                     line,
                     std::move(title),
                     grid.row(grid.height() - 1).line == line};
  if (!is_first) turn_down_waiting();
}

// A whole square by itself is moved together where it lies, so that it is never held twice.
std::span<const i64> Answers::gather(const Grid& grid, bool is_alone, std::vector<bool>& is_blank) {
  const u64 width = grid.width(), count = grid.height() * width;
  store_.check_room(count);
  for (u64 r = 0; r < grid.height(); ++r) {
    for (u64 c = 0, end = grid.is_plain(r) ? 0 : width; c < end; ++c) {
      if (grid.is_number(r, c)) continue;
      is_blank.resize(count);
      is_blank[r * width + c] = true;
    }
  }
  const bool in_place = is_alone && is_blank.empty();
  if (!in_place) store_.check_room(store_.size() + count);
  copy_.resize(in_place ? 0 : count);
  i64* const cells = in_place ? store_.data() + (grid.place(0, 0) - store_.data()) : copy_.data();
  for (u64 r = 0; r < grid.height(); ++r) {
    if (grid.is_plain(r) && grid.place(r, 0) == cells + r * width) continue;
    for (u64 c = 0; c < width; ++c) cells[r * width + c] = grid.value(r, c);
  }
  return {cells, count};
}

void Answers::give_square(std::span<const i64> cells, std::vector<bool> is_blank, u64 line,
                          Title title, std::optional<i64> stated_sum) {
  const u64 order = exact_root(cells.size());
  if (is_blank.empty()) return give({Matrix(order, cells), line, std::move(title), stated_sum});
  give({IncompleteSquare{order, cells, std::move(is_blank)}, line, std::move(title), stated_sum});
}

void Answers::give(const ReadBlock& block) {
  turn_down_waiting();
  ++blocks_;
  is_in_html_ = false;
  sink_(block);
}

void Answers::refuse(const Grid& grid, Title title, const Refusal& refusal) {
  give({error_at(input_.options(), refusal.line, refusal.cause, refusal.remedy), grid.first_line(),
        std::move(title)});
}

void Answers::turn_down_waiting() {
  if (!waiting_) return;
  const Waiting small = *std::exchange(waiting_, std::nullopt);
  if (small.is_list) return notes_.add(Note::text, small.line);
  give({error_at(input_.options(), small.line,
                 "2 rows of 2 numbers are read as a square only when the input holds nothing else"),
        small.line, small.title});
}

void Answers::skip(const Grid& line) {
  const Row& row = line.row(0);
  if (row.kind != Row::Kind::pure) return add_text(line);
  row.cells < 3 ? add_lone_numbers(line.trimmed()) : notes_.add(Note::heading, row.line);
}

void Answers::add_text(const Grid& line) {
  const Row& row = line.row(0);
  if (row.kind == Row::Kind::html) {
    if (is_in_html_) return;
    refuse(line, std::nullopt,
           {row.line, "this is HTML; open it in a browser, and copy the table into a text file"});
    is_in_html_ = true;
    return;
  }
  if (is_in_html_ && row.text.find('<') != std::string::npos) return;
  ++text_lines_;
  if (!nearest_miss_ && row.cells >= 2) nearest_miss_ = why_no_square(line);
  titles_.add(row);
}

void Answers::add_lone_numbers(const Grid& grid) {
  if (++lone_numbers_ == 1 && grid.height() * grid.width() == 1 && grid.is_number(0, 0)) {
    lone_number_ = Waiting{{grid.value(0, 0)}, {}, grid.first_line(), {}};
  } else if (!nearest_miss_) {
    nearest_miss_ = why_no_square(grid);
  }
  notes_.add(Note::lone_numbers, grid.first_line());
}

std::vector<ReadNote> Answers::finish() {
  // Among text, any number but 1 is more likely a count or a setting than a square.
  if (blocks_ == 0 && !waiting_ && lone_numbers_ == 1 && lone_number_ &&
      (text_lines_ == 0 || lone_number_->cells[0] == 1)) {
    waiting_ = lone_number_;
    notes_.forget(Note::lone_numbers);
  }
  if (auto small = std::exchange(waiting_, std::nullopt))
    give_square(small->cells, std::move(small->is_blank), small->line, std::move(small->title));
  if (blocks_ == 0 && nearest_miss_)
    throw error_at(input_.options(), nearest_miss_->line,
                   "no square found; " + nearest_miss_->cause, nearest_miss_->remedy);
  if (blocks_ == 0)
    input_.fail("no square found: it has no rows of integers with spaces or commas between");
  titles_.skip_all();
  return notes_.sentences();
}

}  // namespace loshu

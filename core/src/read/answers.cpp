#include "read/answers.hpp"

#include "read/title.hpp"

#include <fmt/format.h>

#include <utility>

namespace loshu {
namespace {

// A word before the first row alone names the square, as in a sheet with a column of names.
const std::string* label_of(const Grid& grid) {
  const auto& tokens = grid.row(0).tokens;
  const auto label = std::find_if(tokens.rbegin(), tokens.rend(), [&](const Token& token) {
    return token.column < grid.column(0);
  });
  if (label == tokens.rend() || grid.row(0).field(label->column) != Field::word) return nullptr;
  for (u64 c = label->column + 1; c < grid.column(0); ++c)
    if (is_cell(grid.row(0).field(c))) return nullptr;
  for (u64 r = 1; r < grid.height(); ++r)
    if (grid.row(r).field(label->column) != Field::empty) return nullptr;
  return &label->text;
}

}  // namespace

void Answers::add(Parts parts) {
  using enum Part::Kind;
  const auto is_block = [](const Part& part) {
    return part.kind == square || part.kind == unreadable;
  };
  const auto blocks = static_cast<u64>(std::ranges::count_if(parts, is_block));
  choose_titles(parts[0].grid.first_line(), blocks, parts[0].grid.width());
  for (const Part& part : parts) {
    const u64 line = part.grid.first_line();
    for (const Note note : part.notes) notes_.add(note, line);
    if (part.kind == square) add_square(part.grid, parts.size() == 1);
    if (part.kind == unreadable) refuse(part.grid, why_no_square(part.grid), part.advice);
    if (part.kind == stray) notes_.add(Note::numbers_beside, line);
  }
}

void Answers::add_square(const Grid& grid, bool is_alone) {
  if (const auto refusal = first_bad_field(grid)) return refuse(grid, *refusal);
  const u64 line = grid.first_line();
  std::optional<std::string> title = title_of(grid);
  bool has_words = false, is_evenly_spaced = true;
  for (u64 r = 0; r < grid.height(); ++r) {
    has_words |= grid.row(r).words > 0;
    is_evenly_spaced &= r == 0 || grid.row(r).above.lines == grid.row(1).above.lines;
  }
  if (!is_evenly_spaced) notes_.add(Note::across_line, line);
  if (has_words && label_of(grid) == nullptr) notes_.add(Note::words_beside, line);

  std::vector<bool> is_blank;
  const std::span<const i64> cells = gather(grid, is_alone, is_blank);
  if (cells.size() > 4 || input_.options().layout != Layout::automatic)
    return give_square(cells, std::move(is_blank), line, std::move(title));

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
                          std::optional<std::string> title) {
  const u64 order = exact_root(cells.size());
  if (is_blank.empty()) return give({Matrix(order, cells), line, std::move(title)});
  give({IncompleteSquare{order, cells, std::move(is_blank)}, line, std::move(title)});
}

void Answers::give(ReadBlock block) {
  turn_down_waiting();
  ++blocks_;
  is_in_html_ = false;
  sink_(block);
}

void Answers::refuse(const Grid& grid, Refusal refusal, std::string_view advice) {
  if (!advice.empty()) refusal.remedy = Remedy::none;
  refusal.cause += advice;
  give({error_at(input_.options(), refusal.line, refusal.cause, refusal.remedy), grid.first_line(),
        title_of(grid)});
}

void Answers::turn_down_waiting() {
  if (!waiting_) return;
  const Waiting small = *std::exchange(waiting_, std::nullopt);
  if (small.is_list) return notes_.add(Note::text, small.line);
  give({error_at(input_.options(), small.line,
                 "2 rows of 2 numbers are read as a square only when the input holds nothing else",
                 Remedy::grid_layout),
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
    texts_.clear();
    refuse(line,
           {row.line, "this is HTML; open it in a browser, and copy the table into a text file"});
    is_in_html_ = true;
    return;
  }
  if (is_in_html_ && row.text.find('<') != std::string::npos) return;
  ++text_lines_;
  if (!nearest_miss_ && row.cells >= 2) nearest_miss_ = first_bad_field(line);
  if (title_in(row.text).empty()) return notes_.add(Note::text, row.line);
  if (texts_.size() == 2) {
    notes_.add(Note::text, texts_[0].line);
    texts_.erase(texts_.begin());
  }
  texts_.push_back({row.line, row.text});
}

void Answers::add_lone_numbers(const Grid& grid) {
  if (++lone_numbers_ == 1 && grid.height() * grid.width() == 1 && grid.is_number(0, 0)) {
    lone_number_ = Waiting{{grid.value(0, 0)}, {}, grid.first_line(), {}, false};
  } else if (!nearest_miss_) {
    nearest_miss_ = why_no_square(grid);
  }
  notes_.add(Note::lone_numbers, grid.first_line());
}

// Of `count` blocks side by side, each `width` wide. Above column headings, the title is a line
// higher.
void Answers::choose_titles(u64 line, u64 count, u64 width) {
  if (texts_.empty()) return;
  std::vector<std::string> phrases;
  for (auto text = texts_.rbegin(); text != texts_.rend(); ++text) {
    if (titles_.empty() && text->line < line) {
      phrases = phrases_in(text->text);
      if (phrases.size() == count && count > 1) {
        titles_.assign(phrases.rbegin(), phrases.rend());
      } else if (!are_headings(phrases, width)) {
        titles_.assign(count, title_in(text->text));
      }
      if (!titles_.empty()) continue;
    }
    notes_.add(Note::text, text->line);
  }
  texts_.clear();
}

std::optional<std::string> Answers::title_of(const Grid& grid) {
  const std::string* label = label_of(grid);
  choose_titles(label != nullptr ? 0 : grid.first_line(), 1, grid.width());
  const auto title = next_title();
  return label != nullptr ? *label : title;
}

std::optional<std::string> Answers::next_title() {
  if (titles_.empty()) return std::nullopt;
  std::string title = std::move(titles_.back());
  titles_.pop_back();
  return title;
}

std::vector<ReadNote> Answers::finish() {
  // Among text, any number but 1 is more likely a count or a setting than a square.
  if (blocks_ == 0 && !waiting_ && lone_numbers_ == 1 && lone_number_ &&
      (text_lines_ == 0 || lone_number_->cells[0] == 1)) {
    waiting_ = lone_number_;
    notes_.forget(Note::lone_numbers);
    choose_titles(waiting_->line, 1, 1);
    waiting_->title = next_title();
  }
  if (auto small = std::exchange(waiting_, std::nullopt))
    give_square(small->cells, std::move(small->is_blank), small->line, std::move(small->title));
  if (blocks_ == 0 && nearest_miss_)
    throw error_at(input_.options(), nearest_miss_->line,
                   "no square found; " + nearest_miss_->cause, nearest_miss_->remedy);
  if (blocks_ == 0)
    input_.fail("no square found: it has no rows of integers with spaces or commas between");
  for (const Text& text : texts_) notes_.add(Note::text, text.line);
  return notes_.sentences();
}

}  // namespace loshu

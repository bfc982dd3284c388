#include "read/scan.hpp"

#include "read/number.hpp"
#include "read/row_builder.hpp"

#include <utility>

namespace loshu {
namespace {

class Scanner {
 public:
  Scanner(Input& input, CellStore& store, const RowSink& sink)
      : input_(input), sink_(sink), row_(store) {}

  void run() {
    start_line();
    while (true) {
      if (!after_close_ && !commas_are_in_numbers_) {
        const u64 before = row_.stored();
        input_.skip(row_.add_plain_cells(input_.peek(longest_token), depth_ > 0));
        if (row_.stored() > before) note_content();
      }
      const std::string_view text = input_.peek(longest_token).substr(0, longest_token);
      if (text.empty()) break;
      const Lexeme lexeme = whole_lexeme(text);
      input_.skip(lexeme.length);
      take(lexeme, text[0]);
    }
    end_row();
    end_block();
  }

 private:
  // One number in brackets is a word, as in M[1], `Sample (4)`, or an accountant's (5) for -5.
  // The exception is the only cell of a square of order 1.
  Lexeme whole_lexeme(std::string_view text) const {
    const Lexeme lexeme = next_lexeme(text, commas_are_in_numbers_);
    if (lexeme.kind != Lexeme::Kind::open || lexeme.length > 1) return lexeme;
    std::size_t end = 1;
    while (end < text.size() && is_digit(text[end])) ++end;
    const auto is_one_of = [&](std::size_t at, std::string_view set) {
      return at < text.size() && set.find(text[at]) != set.npos;
    };
    if (end == 1 || !is_one_of(end, "])}")) return lexeme;
    const bool is_alone =
        row_.stored() == 0 && (end + 1 == text.size() || is_one_of(end + 1, "])}\r\n"));
    return is_alone ? lexeme : Lexeme{Lexeme::Kind::token, end + 1, text.substr(0, end + 1)};
  }

  void take(const Lexeme& lexeme, char first) {
    using enum Lexeme::Kind;
    switch (lexeme.kind) {
      case token:
        if (after_close_ && first == '.' && lexeme.length == 1) return;  // a full stop
        if (ends_inline_square(lexeme.token)) {
          end_row();
          end_block();
        }
        row_.add_token(lexeme.token);
        after_close_ = false;
        word_depth_ = row_.has_only_cells() ? word_depth_ : depth_;
        return note_content();
      case rule:
        if (first == '=') row_.add_equals_sign();
        is_marked_ = true;
        [[fallthrough]];
      case space: return row_.add_space(1);
      case bar:
        if (row_.stored() == 0 && !is_separated_) starts_with_bar_ = true;
        separate(first);
        ends_with_bar_ = true;
        return;
      case separator: return separate(first);
      case open: return open_bracket();
      case close: return close_bracket();
      case row_end: is_marked_ = true; return end_row();
      case line_end: return end_line();
    }
  }

  // In "8 1 6 / 3 5 7 / 4 9 2 and 2 7 6 / ...", the sentence goes on after a full row.
  bool ends_inline_square(std::string_view token) const {
    return has_row_ && depth_ == 0 && row_.has_only_cells() && row_.stored() >= 3 &&
           row_.stored() == last_stored_ && meaning_of(token).field == Field::word;
  }

  void note_content() {
    if (!row_line_) row_line_ = line_;
    ends_with_bar_ = false;
  }

  // Outside all brackets, bracketed rows on one line stand side by side. Inside, a separator
  // between them ends a row. So does a semicolon, unless it is what parts the cells.
  void separate(char separator) {
    ends_with_bar_ = false;
    if (depth_ > 0 && separator == '\t') return row_.add_space(4);
    if (after_close_) return depth_ > 0 ? end_row() : void();
    if (depth_ > 0 && separator == ';' && row_.stored() > ++semicolons_) return end_row();
    is_separated_ = true;
    row_.add_separator(separator);
  }

  void open_bracket() {
    const bool was_unnamed = row_.is_unnamed();
    row_.open_bracket();
    if (was_unnamed) name_depth_ = depth_;
    semicolons_ = row_.stored();
    ++depth_;
    after_close_ = false;
    is_marked_ = true;
  }

  void close_bracket() {
    is_marked_ = true;
    if (depth_ == 0) return row_.add_space(1);
    row_.close_bracket();
    const bool closes_rows = std::exchange(after_close_, true) || rows_depth_ > 0;
    least_depth_ = std::min(least_depth_, --depth_);
    if (depth_ > 0 || !closes_rows) return;
    end_row(1);
    end_block();
  }

  void end_line() {
    // Inside nested brackets, a row may be spread over many lines, until an empty one or a word.
    const bool is_spread = row_line_.value_or(line_) < line_;
    const bool is_cut_off = is_spread && (head_.empty() || !row_.has_only_cells());
    if (depth_ < 2 || after_close_ || !row_.has_only_cells() || is_cut_off) {
      if (is_cut_off) depth_ = 0;
      end_row();
      // A bracket that a sentence leaves open holds no row.
      if (ended_text_ && word_depth_ > line_depth_)
        depth_ -= std::min(depth_, word_depth_ - line_depth_);
      if (!is_marked_ && !has_row_) {
        ++gap_.lines;
        gap_.empty_last = 0;
      }
      if (has_row_) text_depth_ = ended_text_ ? line_depth_ : 0;
      if (least_depth_ < text_depth_) {
        text_depth_ = 0;
        sink_.end_text();
      }
    }
    ++line_;
    start_line();
  }

  void start_line() {
    constexpr std::size_t longest_head = 1024;
    std::string_view head = input_.peek(longest_token).substr(0, longest_head);
    head = head.substr(0, head.find('\n'));
    head = head.substr(0, head.find('\r'));
    // A number that is cut in two would be no evidence.
    const bool is_cut = head.size() == longest_head;
    head_.assign(head).append(is_cut ? "…" : "");
    commas_are_in_numbers_ =
        has_commas_in_numbers(is_cut ? head.substr(0, head.find_last_of(" \t;|")) : head);
    is_marked_ = has_row_ = false;
    word_depth_ = line_depth_ = least_depth_ = depth_;
  }

  // A row that ends inside a bracket is one of several that it holds.
  void end_row(u64 brackets_just_closed = 0) {
    if (depth_ + brackets_just_closed > name_depth_ &&
        (row_.has_only_cells() || row_.stored() == 0))
      row_.forget_name();
    const bool draws_line = row_.stored() > 0;
    Row& row = row_.finish();
    ended_text_ = row.kind == Row::Kind::text;
    row.line = std::exchange(row_line_, std::nullopt).value_or(line_);
    row.is_framed = std::exchange(starts_with_bar_, false) && ends_with_bar_;
    after_close_ = is_separated_ = false;
    semicolons_ = 0;

    if (row.stored > 0 || row.words > 0) {
      if (row.words > 0 && !has_row_) row.text = head_;
      has_row_ = true;
      last_stored_ = row.stored;
      row.above = std::exchange(gap_, {});
      sink_.add(std::move(row));
      if (depth_ < rows_depth_) end_block();
      if (!ended_text_) rows_depth_ = depth_;
    } else if (depth_ < rows_depth_) {
      end_block();
    } else if (row.width > 1) {
      has_row_ = true;
      add_empty_row(row.width);
    } else if (!has_row_ && (draws_line || is_marked_)) {
      is_marked_ = gap_.has_rule = true;
    }
    row_.restart();
  }

  void add_empty_row(u64 width) {
    if (std::exchange(gap_.empty_width, width) != width) gap_.empty_first = gap_.empty_last = 0;
    if (gap_.lines == 0) ++gap_.empty_first;
    ++gap_.empty_last;
  }

  void end_block() {
    sink_.end_block(std::exchange(gap_, {}));
    rows_depth_ = 0;
  }

  Input& input_;
  const RowSink& sink_;
  RowBuilder row_;
  Gap gap_;

  u64 line_ = 1;
  std::string head_;  // of the line
  bool commas_are_in_numbers_ = false;
  bool has_row_ = false, is_marked_ = false;  // a row has ended on it; it has a bracket or rule

  // How many brackets are open: now, and as they were at each of these.
  u64 depth_ = 0, line_depth_ = 0, word_depth_ = 0, name_depth_ = 0;
  u64 rows_depth_ = 0, text_depth_ = 0;  // when the last row ended; when the last text began
  u64 least_depth_ = 0;                  // on this line

  std::optional<u64> row_line_;
  u64 semicolons_ = 0, last_stored_ = 0;
  bool ended_text_ = false, after_close_ = false, is_separated_ = false;
  bool starts_with_bar_ = false, ends_with_bar_ = false;
};

}  // namespace

void scan_rows(Input& input, CellStore& store, const RowSink& sink) {
  Scanner(input, store, sink).run();
}

}  // namespace loshu

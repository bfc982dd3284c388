#include "read/brackets.hpp"

#include <cctype>
#include <utility>

namespace loshu::read {
namespace {

bool is_opener(char c) { return c == '[' || c == '(' || c == '{'; }

// The place of the first bracket, or of `other` if that comes first. It is quicker than
// find_first_of.
std::size_t find_bracket(std::string_view text, char other = ']') {
  const auto* found = std::ranges::find_if(
      text, [&](char c) { return is_opener(c) || c == ']' || c == ')' || c == '}' || c == other; });
  return found == text.end() ? text.npos : static_cast<std::size_t>(found - text.begin());
}

// The start of the text: up to any bracket, and no more than is needed to tell cells from text.
std::string_view head_of(std::string_view text) {
  constexpr std::size_t enough = 256;
  if (text.size() > enough)
    text = text.substr(0, std::min(text.find_last_of(" ,", enough), enough));
  return text.substr(0, find_bracket(text));
}

bool starts_as_row(std::string_view text) {
  const std::vector<Word> words = split_into_words(head_of(text), true);
  return !words.empty() && (is_cell_word(words[0]) || is_digit(words[0].text[0]));
}

// A bracket starts a list if it holds just cells. With fewer than three, it must also hold or be in
// another, or stay open: "Sample (4)" and "[1,]" are text.
std::size_t find_list(std::string_view line) {
  for (std::size_t at = 0, inner = 0; (at = line.find_first_of("[({", inner)) != line.npos;) {
    if (line.substr(at).starts_with("([")) ++at;  // as in array([...])
    inner = std::min(line.find_first_not_of("[({ ", at), line.size());
    const std::string_view head = head_of(line.substr(inner));
    const std::vector<Word> words = split_into_words(head, true);
    const bool is_nested = std::ranges::count_if(line.substr(at, inner - at), is_opener) > 1;
    if (std::ranges::all_of(words, is_cell_word) &&
        (words.size() > 2 || is_nested || head.end() == line.end()))
      return at;
  }
  return line.npos;
}

}  // namespace

void Brackets::add_line(std::string_view line) {
  const bool is_empty_line = trimmed(line, " ").empty();
  // Text ends a list that was left open. But one word in a nested list is a bad cell.
  const bool is_text = is_open() && !trimmed(head_of(line), " \t,;").empty() &&
                       !starts_as_row(line) && (depth_ < 2 || trimmed(line).find(' ') != line.npos);
  if (is_text || (is_empty_line && starts_as_row(row_))) close_all();
  const bool is_wrapped = starts_as_row(row_) && line.find(';') == line.npos;
  if (is_empty_line) return rows_.add_gap(Gap::empty_line);
  do line = is_open() ? take_inside(line) : take_outside(line);
  while (!trimmed(line, " \t,;.").empty());

  // A line ends a row, as in MATLAB, unless the row is a list of its own or commas wrap it.
  if (depth_ == 1 && !is_wrapped && !trimmed(row_).ends_with(',')) end_row(1);
  if (is_open()) row_ += ' ';
}

// Consumes the line up to a list that holds rows. Lists that are one row each stay in their line,
// side by side.
std::string_view Brackets::take_outside(std::string_view line) {
  std::size_t done = 0;
  for (std::size_t at = 0; (at = find_list(line.substr(done))) != line.npos;) {
    const std::string_view before = line.substr(done, at), rest = line.substr(done + at + 1);
    const std::size_t end = find_bracket(rest), semicolon = head_of(rest).find(';');
    const bool holds_rows = end == rest.npos || is_opener(rest[end]) ||
                            (rest.substr(0, end).find(';') != rest.npos &&
                             split_into_words(head_of(rest).substr(0, semicolon), true).size() > 1);
    if (done > 0 && (holds_rows || std::ranges::any_of(
                                       before, [](unsigned char c) { return std::isalpha(c); }))) {
      rows_.add_line(line.substr(0, done), true);
      return line.substr(done);
    }
    if (holds_rows) {
      // Its name is a title, unless it is only that of a function or a key.
      const std::string_view name = trimmed(before.substr(before.rfind('}') + 1), " \t=:,{[-");
      const bool is_code = name.find(' ') == name.npos &&
                           (name.ends_with('"') || name.ends_with('(') || line[at] == '(');
      if (!name.empty() && !is_code) rows_.add_line(name);
      depth_ = 1;
      return rest;
    }
    done += at + end + 2;
  }
  if (done > 0 && trimmed(line).starts_with("- ")) line = trimmed(line).substr(2);  // a YAML list
  rows_.add_line(line, done > 0);
  return {};
}

// Consumes the line up to the next bracket or semicolon.
std::string_view Brackets::take_inside(std::string_view line) {
  const std::size_t end = find_bracket(line, ';');
  row_ += line.substr(0, end);
  if (end == line.npos) return {};
  const bool closes = !is_opener(line[end]) && line[end] != ';';
  end_row(closes && table_depth_ != depth_ ? depth_ - 1 : depth_);
  if (line[end] != ';') depth_ = closes ? depth_ - 1 : depth_ + 1;
  if (depth_ < table_depth_) set_table_depth(0);
  return line.substr(end + 1);
}

// What lies between two rows, such as a comma or a remark, makes no row.
void Brackets::end_row(u64 table_depth) {
  if (row_.find('\t') != row_.npos) std::ranges::replace(row_, '\t', ' ');
  if (starts_as_row(row_) || starts_as_row(row_.substr(std::min(row_.find(','), row_.size())))) {
    set_table_depth(table_depth);
    rows_.add_line(trimmed(row_), true);
  }
  row_.clear();
}

void Brackets::set_table_depth(u64 depth) {
  if (std::exchange(table_depth_, depth) != depth) rows_.add_gap(Gap::bracket);
}

void Brackets::close_all() {
  end_row(table_depth_);
  set_table_depth(depth_ = 0);
}

}  // namespace loshu::read

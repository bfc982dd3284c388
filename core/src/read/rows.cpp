#include "read/rows.hpp"

#include "read/number.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <utility>

namespace loshu {
namespace {

constexpr std::size_t longest_token = 4096, longest_label = 60;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Reads the digits at `next`, the first eight at once. Input's padding makes that safe.
u64 take_digits(const char*& next) {
  u64 value = 0;
  if constexpr (std::endian::native == std::endian::little) {
    constexpr u64 each_byte = 0x0101'0101'0101'0101;
    std::memcpy(&value, next, sizeof value);
    value ^= '0' * each_byte;
    const int count = std::countr_zero(((value + 6 * each_byte) | value) & 0xf0 * each_byte) / 8;
    if (count == 0) return 0;
    next += count;
    value <<= 64 - 8 * count;
    value = (value * 10 + (value >> 8)) & 0x00ff'00ff'00ff'00ff;
    value = (value * 100 + (value >> 16)) & 0x0000'ffff'0000'ffff;
    value = (value * 10'000 + (value >> 32)) & 0xffff'ffff;
  }
  for (; is_digit(*next); ++next) value = value * 10 + static_cast<u64>(*next - '0');
  return value;
}

// The length of the punctuation that starts `text`; 0 if a word or number does.
std::size_t punctuation_length(std::string_view text) {
  using namespace std::string_view_literals;
  if (" \t\f\v,;|&=*$`'\"[](){}\\\r\n\0"sv.find(text[0]) != std::string_view::npos) return 1;
  if (text.starts_with("\u00a0")) return 2;
  const bool draws_box = text.starts_with("\xe2\x94") || text.starts_with("\xe2\x95");
  return draws_box && text.size() >= 3 ? 3 : 0;
}

// R writes [,1] over a column and [1,] before a row.
std::size_t r_label_length(std::string_view text) {
  const bool column = text.substr(1).starts_with(',');
  const std::size_t first = column ? 2 : 1, end = text.find_first_not_of("0123456789", first);
  if (end == first || end == std::string_view::npos) return 0;
  const std::string_view closing = column ? "]" : ",]";
  return text.substr(end).starts_with(closing) ? end + closing.size() : 0;
}

// The length of "{5}" or "[2pt]" at the start of `text`, if it holds only these characters.
std::size_t group_length(std::string_view text, std::string_view brackets,
                         std::string_view allowed) {
  const auto end = text.find_first_not_of(allowed, 1);
  const bool closed = end != std::string_view::npos && end > 1 && text[end] == brackets[1];
  return closed && text[0] == brackets[0] ? end + 1 : 0;
}

// \hline, \begin{array}{rr|r}, \textcolor{red}
std::size_t latex_command_length(std::string_view text) {
  std::size_t end = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1), text.size());
  const std::string_view name = text.substr(1, end - 1);
  const bool takes_layout =
      name == "begin" || name == "end" || name == "cline" || name == "setcounter";
  bool takes_colour = name.ends_with("color");
  while ((takes_layout || std::exchange(takes_colour, false)) &&
         text.substr(end).starts_with('{')) {
    const auto closing = text.find_first_of("}\r\n", end);
    if (closing == std::string_view::npos || text[closing] != '}') break;
    end = closing + 1;
  }
  return end;
}

class Scanner {
 public:
  Scanner(Input& input, CellStore& cells, const std::function<void(const Row&)>& on_row)
      : input_(input), cells_(cells), on_row_(on_row) {}

  void run() {
    while (true) {
      input_.skip(take_plain_cells(input_.peek(longest_token)));
      const std::string_view text = input_.peek(longest_token).substr(0, longest_token);
      if (text.empty()) return end_row();
      input_.skip(punctuation_length(text) > 0 ? take_punctuation(text) : take_token(text));
    }
  }

 private:
  // Nearly all of a large file: short whole numbers, each followed by a space, tab or comma.
  std::size_t take_plain_cells(std::string_view text) {
    const char* next = text.data();
    const u64 before = cells_.size();
    bool commas = false, tabs = false;
    while (true) {
      while (*next == ' ') ++next;
      const char* end = next;
      const u64 value = take_digits(end);
      if (end == next || end - next > 18 || (*end != ',' && *end != ' ' && *end != '\t')) break;
      if (*end == ',' && end[1] == '\0') break;  // the byte after the comma is not here yet
      cells_.push(static_cast<i64>(value));
      if (*end == ',' && !commas) commas = is_digit(end[1]);
      if (*end == '\t') tabs |= is_digit(end[1]);
      next = end + 1;
    }
    comma_in_digits_ |= commas;
    other_separator_ |= tabs;
    row_.numbers += cells_.size() - before;
    return static_cast<std::size_t>(next - text.data());
  }

  std::size_t take_token(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && punctuation_length(text.substr(length)) == 0) ++length;
    if (length == longest_token)
      input_.fail(line_,
                  fmt::format("a word is over {} bytes long; is this a square?", longest_token));
    add_field(text.substr(0, length));
    return length;
  }

  std::size_t take_punctuation(std::string_view text) {
    const bool digit_follows = text.size() > 1 && is_digit(text[1]);
    switch (text[0]) {
      case '\0': input_.fail("this is UTF-16 text or a binary file; save the square as UTF-8 text");
      case '\r':
      case '\n':
        // Inside nested brackets, a row may be spread over many lines.
        ++line_;
        if (depth_ < 2) end_row();
        return text.starts_with("\r\n") ? 2 : 1;
      case '[':
        if (const std::size_t length = r_label_length(text); length > 0) {
          add_field(text.substr(0, length));
          return length;
        }
        [[fallthrough]];
      case '(':
      case '{': open_bracket(); return 1;
      case ']':
      case ')':
      case '}': close_bracket(); return 1;
      case '\\': return take_latex(text);
      case '"': return take_quoted(text);
      case ';':
        if (depth_ > 0) end_filled_row();
        [[fallthrough]];
      case '\t': other_separator_ |= row_.numbers > 0 && digit_follows; return 1;
      case ',': comma_in_digits_ |= row_.numbers > 0 && digit_follows; return 1;
      default: return punctuation_length(text);
    }
  }

  // The brackets of \textbf{5} and \\[2pt] hold no row.
  std::size_t take_latex(std::string_view text) {
    if (text.starts_with("\\\\")) {
      end_filled_row();
      return 2 + group_length(text.substr(2), "[]", "-.0123456789ptexmc");
    }
    const std::size_t command = latex_command_length(text);
    const std::size_t cell = group_length(text.substr(command), "{}", "-0123456789");
    if (cell > 0) add_field(text.substr(command + 1, cell - 2));
    return command + cell;
  }

  // Quotes are mere punctuation, except that "1,024" is one field and not two cells.
  std::size_t take_quoted(std::string_view text) {
    const auto end = text.find_first_not_of("0123456789,.-", 1);
    if (end == std::string_view::npos || text[end] != '"' || text[1] == ',') return 1;
    if (end > 1) add_field(text.substr(1, end - 1));
    return end + 1;
  }

  void add_field(std::string_view token) {
    const auto number = parse_number(token);
    const bool looks_numeric = token.find_first_not_of("0123456789,.-") == std::string_view::npos &&
                               token.find(',') != std::string_view::npos;
    if (number || looks_numeric) {
      if (!number) note_fault(token, "has a comma in it; save the cells as plain integers");
      if (number && !number->fault.empty()) note_fault(token, number->fault);
      cells_.push(number ? number->value : 0);
      ++row_.numbers;
      return;
    }
    if (row_.numbers > 0) {
      note_fault(token, "is no integer");
    } else {
      row_.labelled = true;
      if (row_.label.size() < longest_label)
        row_.label.append(row_.label.empty() ? "" : " ").append(token.substr(0, longest_label));
    }
    row_.only_rule &= token.find_first_not_of("-+:_~") == std::string_view::npos;
    ++row_.words;
  }

  void note_fault(std::string_view token, std::string_view fault) {
    if (!row_.fault.empty()) return;
    row_.fault =
        fmt::format("cell {}, '{}', {}", row_.numbers + 1, token.substr(0, longest_label), fault);
  }

  // What stands before a bracket only names it: A = [, array([, "square": [
  void open_bracket() {
    row_.meets_bracket = row_.numbers > 0;
    end_filled_row();
    row_.words = 0;
    row_.labelled = false;
    row_.line = line_;
    ++depth_;
  }

  void close_bracket() {
    if (depth_ == 0) return;
    --depth_;
    row_.closes = row_.numbers == 0 && row_.words == 0;
    end_row();
  }

  void end_filled_row() {
    if (row_.numbers > 0) end_row();
  }

  void end_row() {
    if (comma_in_digits_ && other_separator_ && row_.fault.empty()) {
      row_.fault =
          "commas stand between digits, and so do other separators; "
          "save a row on each line, without decimal or thousands commas";
    }
    // The end of a line that has already given its row is not an empty line.
    const bool bare = row_.fields() == 0 && !row_.closes;
    if (!bare || row_.line != last_filled_line_) on_row_(row_);
    if (!bare) last_filled_line_ = row_.line;
    row_ = {};
    row_.line = line_;
    comma_in_digits_ = other_separator_ = false;
  }

  Input& input_;
  CellStore& cells_;
  const std::function<void(const Row&)>& on_row_;
  Row row_;
  u64 line_ = 1, last_filled_line_ = 0, depth_ = 0;
  bool comma_in_digits_ = false, other_separator_ = false;
};

}  // namespace

void scan_rows(Input& input, CellStore& cells, const std::function<void(const Row&)>& on_row) {
  Scanner(input, cells, on_row).run();
}

}  // namespace loshu

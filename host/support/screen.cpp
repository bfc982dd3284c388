#include "support/screen.hpp"

#include "support/escape.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/split.hpp>

#include <array>
#include <utility>

namespace loshu::host {
namespace {

std::string toned(const Screen& screen, const std::string& text, TextStyle tone) {
  constexpr std::array codes{0, 1, 32, 31, 2, 7};
  if (!screen.has_colour || tone == TextStyle::plain) return text;
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), text);
}

void put_trimmed(const Screen& screen, std::string line) {
  screen.put_line(line.erase(line.find_last_not_of(' ') + 1));
}

std::string wrapped(std::string_view text, std::size_t first_width, std::size_t width,
                    std::size_t indent) {
  return join(wrapped_lines(text, first_width, width), "\n" + std::string(indent, ' '));
}

}  // namespace

TableRow headings(const Strings& names) {
  TableRow row;
  for (const std::string& name : names) row.emplace_back(name, TextStyle::faint);
  return row;
}

Strings wrapped_lines(std::string_view text, std::size_t first_width, std::size_t width) {
  Strings lines;
  for (std::size_t room = first_width; width_of(text) > room; room = width) {
    const auto start = text.find_first_not_of(' ');
    auto cut = text.rfind(' ', room);
    if (cut == std::string_view::npos || cut < start) cut = text.find(' ', room);
    if (cut == std::string_view::npos) break;
    // In a list of counts, each stays with its noun.
    const auto before_count = text.find_last_not_of("0123456789,", cut - 1);
    if (text[cut - 1] != ',' && text.substr(0, before_count + 1).ends_with(", "))
      cut = before_count;
    lines.emplace_back(text.substr(0, cut));
    text.remove_prefix(cut + 1);
  }
  lines.emplace_back(text);
  return lines;
}

void Screen::print_starred(std::string_view line) const {
  Strings words;
  boost::split(words, printable(line), [](char c) { return c == ' '; });
  for (std::string& word : words)
    if (word.ends_with('*')) word = toned(*this, word, TextStyle::marked);
  put_trimmed(*this, join(words, " "));
}

void Screen::print(std::string_view line, TextStyle tone) const {
  put_trimmed(*this, toned(*this, printable(line), tone));
}

void Screen::print_wrapped(std::string_view line, std::size_t hanging, TextStyle tone) const {
  put_trimmed(*this, toned(*this, wrapped(printable(line), width, width - hanging, hanging), tone));
}

void Screen::print_table(const std::vector<TableRow>& rows, std::string_view alignment,
                         std::size_t indent) const {
  constexpr std::size_t gap = 2, narrowest_last = 24, widest_first = 40;
  const auto stands_alone = [](const TableRow& row) {
    return width_of(printable(row[0].text)) > widest_first;
  };
  std::vector<std::size_t> widths(alignment.size());
  for (const TableRow& row : rows)
    for (std::size_t c = stands_alone(row) ? 1 : 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], width_of(printable(row[c].text)));

  for (TableRow row : rows) {
    std::string line(indent, ' ');
    if (stands_alone(row)) print(line + std::exchange(row[0].text, ""), row[0].tone);
    std::size_t column = indent;
    for (std::size_t c = 0; c < row.size(); column += widths[c++] + gap) {
      std::string text = printable(row[c].text);
      const std::string padding(widths[c] - width_of(text), ' ');
      if (c + 1 == widths.size() && alignment[c] == 'l') {
        const std::size_t room = width - std::min(column, width - narrowest_last);
        text = wrapped(text, room, room, column);
      }
      text = toned(*this, text, row[c].tone);
      line += (alignment[c] == 'r' ? padding + text : text + padding) + std::string(gap, ' ');
    }
    put_trimmed(*this, line);
  }
}

}  // namespace loshu::host

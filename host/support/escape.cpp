#include "support/escape.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/utf.hpp>

#include <algorithm>

namespace loshu::host {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

bool is_safe(boost::locale::utf::code_point c) {
  const bool control = c < 0x20 || (c >= 0x7f && c <= 0x9f);
  const bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return !control && !reorders && c <= 0x10ffff;
}

// A spreadsheet keeps 15 digits of a number.
bool would_be_rounded(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  return digits.size() > 15 &&
         std::ranges::all_of(digits, [](char c) { return c >= '0' && c <= '9'; });
}

}  // namespace

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

std::string printable(std::string_view text) {
  static constexpr PlainBytes plain;
  if (plain.make_up(text)) return std::string(text);
  std::string result;
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const char* start = next;
    if (is_safe(boost::locale::utf::utf_traits<char>::decode(next, end))) {
      result.append(start, next);
    } else {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(*start));
      next = start + 1;
    }
  }
  return result;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./:,=+@").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  if (printable(text) != text) return "$'" + printable(with_backslashes(text, "\\'")) + "'";
  return "'" + boost::replace_all_copy(std::string(text), "'", "'\\''") + "'";
}

void put_csv_field(TextBuffer& row, std::string_view text) {
  static constexpr PlainBytes needs_no_escapes("\""), needs_no_quotes(",;\"");
  std::string spelled;
  if (!needs_no_escapes.make_up(text))
    text = spelled = boost::replace_all_copy(printable(text), "\"", "\"\"");
  // A spreadsheet would run these as a formula.
  const auto first = text.find_first_not_of(' ');
  const bool is_formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
  const bool is_quoted = !needs_no_quotes.make_up(text);
  if (is_quoted) row.put('"');
  if (is_formula || would_be_rounded(text)) row.put('\'');
  row.put(text);
  if (is_quoted) row.put('"');
}

void put_csv_integer(TextBuffer& row, std::string_view digits) {
  if (would_be_rounded(digits)) row.put('\'');
  row.put(digits);
}

std::string markdown_text(std::string_view text) {
  std::string result = with_backslashes(xml_text(text), "\\`*_[]|~$!#");
  // At the start of a line or an item, these would begin a list, a rule or a block of code.
  if (result.starts_with(' ')) return result.replace(0, 1, "&#32;");
  const auto mark = result.find_first_not_of("0123456789");
  const std::string_view marks = mark == 0 ? "-+=" : ".)";
  const bool is_mark = mark != std::string::npos && marks.find(result[mark]) != std::string::npos &&
                       std::isdigit(static_cast<unsigned char>(result[mark + 1])) == 0;
  return is_mark ? result.insert(mark, "\\") : result;
}

// By its place in the font where there is no command for it, as in a document with no packages.
std::string latex_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (std::string_view("#$%&").find(c) != std::string_view::npos) {
      result += {'\\', c};
    } else if (std::string_view("\\{}^_~<>|\"").find(c) != std::string_view::npos) {
      result += fmt::format("\\texttt{{\\char{}}}", int{c});
    } else {
      result += c;
    }
  }
  return result;
}

std::string xml_text(std::string_view text) {
  std::string result = printable(text);
  for (const auto& [from, to] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    boost::replace_all(result, from, to);
  return result;
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string shortened(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return std::string(text);
  std::size_t end = 0;
  for (std::size_t seen = 0; (seen += starts_character(text[end]) ? 1 : 0) < width;) ++end;
  return std::string(text.substr(0, end)) + "…";
}

}  // namespace loshu::host

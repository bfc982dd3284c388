#include "support/escape.hpp"

#include "support/strings.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/utf.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace loshu::host {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

bool is_printable_ascii(char c) { return c >= ' ' && c <= '~'; }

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
  if (std::ranges::all_of(text, is_printable_ascii)) return std::string(text);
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

std::string shell_command(std::vector<std::string> words) {
  std::ranges::transform(words, words.begin(), shell_word);
  return join(words, " ");
}

std::string csv_text(std::string_view text) {
  std::string field = printable(text);
  const auto first = field.find_first_not_of(' ');
  const bool is_formula = first != std::string::npos &&
                          std::string_view("=+-@").find(field[first]) != std::string::npos;
  if (is_formula || would_be_rounded(field)) field.insert(0, "'");
  if (std::ranges::none_of(field, [](char c) { return c == ',' || c == ';' || c == '"'; }))
    return field;
  boost::replace_all(field, "\"", "\"\"");
  return '"' + field + '"';
}

std::string csv_number(std::string digits) {
  return would_be_rounded(digits) ? "'" + digits : std::move(digits);
}

std::string csv_value(const std::string& text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  const bool is_number = error == std::errc{} && stop == end && std::isfinite(number);
  return is_number ? csv_number(text) : csv_text(text);
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

bool needs_json_escapes(std::string_view text) {
  return std::ranges::any_of(
      text, [](char c) { return !is_printable_ascii(c) || c == '"' || c == '\\'; });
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

// A character that has no command in plain LaTeX is given by its code in the typewriter font.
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

std::string css_string(std::string_view text) {
  std::string result = with_backslashes(printable(text), "\\\"");
  boost::replace_all(result, "<", "\\3c ");  // </style> would end the style sheet, even in a string
  return '"' + result + '"';
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string shortened(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return std::string(text);
  std::size_t end = 0;
  for (std::size_t kept = 0; kept + 1 < width || !starts_character(text[end]); ++end)
    kept += starts_character(text[end]) ? 1 : 0;
  return std::string(text.substr(0, end)) + "…";
}

std::string shortened_in_middle(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return std::string(text);
  const std::size_t end = text.rfind(' ', width / 2),
                    start = text.find(' ', text.size() - width / 2);
  if (end == std::string_view::npos || start == std::string_view::npos)
    return shortened(text, width);
  return fmt::format("{} …{}", text.substr(0, end), text.substr(start));
}

}  // namespace loshu::host

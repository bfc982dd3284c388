#include "read/lexicon.hpp"

#include "read/number.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <array>
#include <optional>
#include <utility>

namespace loshu {
namespace {

using namespace std::string_view_literals;

bool has_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// Or the first byte of a character beyond ASCII.
bool is_letter(char byte) {
  return ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || static_cast<unsigned char>(byte) >= 0xc0;
}

std::optional<Lexeme> wide_punctuation(std::string_view text) {
  using enum Lexeme::Kind;
  struct Range {
    std::string_view first, last;
    Lexeme::Kind kind;
  };
  // The first that fits counts. UTF-8 sorts as its characters do.
  static constexpr Range ranges[]{{"\u00a0", "\u00a0", space},
                                  {"\u2000", "\u200b", space},
                                  {"\u202f", "\u202f", space},
                                  {"\u3000", "\u3000", space},
                                  {"\ufeff", "\ufeff", space},
                                  {"⎛", "⎭", space},
                                  {"，", "，", separator},
                                  {"│", "┃", bar},
                                  {"┆", "┇", bar},
                                  {"║", "║", bar},
                                  {"─", "╿", rule}};
  for (const auto& [first, last, kind] : ranges) {
    const std::string_view character = text.substr(0, first.size());
    if (first <= character && character <= last && character.size() == first.size())
      return Lexeme{kind, first.size()};
  }
  return std::nullopt;
}

std::optional<Lexeme> punctuation(std::string_view text) {
  using enum Lexeme::Kind;
  static constexpr auto kinds = [] {
    std::array<Lexeme::Kind, 128> table{};
    for (const auto& [characters, kind] : {std::pair{" \f\v$`'\"\\"sv, space},
                                           {",;\t&", separator},
                                           {"|", bar},
                                           {"=", rule},
                                           {"[({", open},
                                           {"])}", close},
                                           {"\r\n", line_end}})
      for (const char character : characters) table[static_cast<unsigned char>(character)] = kind;
    return table;
  }();
  const auto first = static_cast<unsigned char>(text[0]);
  if (first >= kinds.size()) return wide_punctuation(text);
  if (kinds[first] == token) return std::nullopt;
  // Windows turns CR LF into CR CR LF when it takes a CSV writer's output for text.
  return Lexeme{kinds[first], text.starts_with("\r\r\n") ? 3U : text.starts_with("\r\n") ? 2U : 1U};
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

// \begin{pmatrix} and \end{array} are brackets.
std::optional<Lexeme::Kind> latex_bracket(std::string_view command) {
  const auto has = [&](std::string_view name) { return command.find(name) != command.npos; };
  if (!has("matrix") && !has("{array") && !has("{tabular")) return std::nullopt;
  if (command.starts_with("\\begin")) return Lexeme::Kind::open;
  return command.starts_with("\\end") ? std::optional(Lexeme::Kind::close) : std::nullopt;
}

// The brackets of \textbf{5} and \\[2pt] hold no row.
Lexeme latex(std::string_view text) {
  using enum Lexeme::Kind;
  if (text.starts_with("\\\\"))
    return {row_end, 2 + group_length(text.substr(2), "[]", "-.0123456789ptexmc")};
  const std::size_t command = latex_command_length(text);
  if (text.substr(0, command).ends_with("dots")) return {token, command, "..."};
  if (const auto bracket = latex_bracket(text.substr(0, command))) return {*bracket, command};
  const std::size_t cell = group_length(text.substr(command), "{}", "-0123456789^");
  return cell > 0 ? Lexeme{token, command + cell, text.substr(command + 1, cell - 2)}
                  : Lexeme{rule, command};
}

// R writes [,1] over a column and [1,] before a row.
std::optional<Lexeme> r_label(std::string_view text) {
  const std::size_t length = group_length(text, "[]", "0123456789,");
  const std::string_view label = text.substr(0, length);
  if (length < 4 || std::ranges::count(label, ',') != 1) return std::nullopt;
  if (label.starts_with("[,")) return Lexeme{Lexeme::Kind::rule, length};
  if (label.ends_with(",]")) return Lexeme{Lexeme::Kind::token, length, label};
  return std::nullopt;
}

std::size_t token_length(std::string_view text, bool commas_are_in_numbers) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const std::string_view rest = text.substr(length);
    const char before = text[length - 1];
    if (before == '^' && rest[0] == '{') return length + group_length(rest, "{}", "0123456789");
    const bool groups_digits = is_digit(before) && rest.size() > 1 && is_digit(rest[1]) &&
                               (rest[0] == '\'' || (rest[0] == ',' && commas_are_in_numbers));
    if (!groups_digits && punctuation(rest)) break;
  }
  return length;
}

bool is_one_number(std::string_view digits_and_commas) {
  const std::string_view rest = digits_and_commas.substr(digits_and_commas.find(','));
  for (std::size_t k = 0; k < rest.size(); ++k)
    if ((rest[k] == ',') != (k % 4 == 0) || rest.size() % 4 != 0)
      return std::ranges::count(rest, ',') == 1;
  return true;
}

// Quotes are mere spaces, except that "1,024" and "Smith, Ann" are one field each.
std::size_t quoted_field_length(std::string_view text) {
  const auto end = text.find_first_of("\"\r\n", 1);
  if (end == text.npos || text[end] != '"' || end == 1 || text[1] == ',') return 0;
  const std::string_view field = text.substr(1, end - 1);
  const bool is_name =
      is_letter(field[0]) && std::ranges::none_of(field, is_digit) && Looks(field).is_prose;
  const bool is_number =
      has_only(field, "0123456789,.-") && (field.find(',') == field.npos || is_one_number(field));
  return is_name || is_number ? end + 1 : 0;
}

}  // namespace

Lexeme next_lexeme(std::string_view text, bool commas_are_in_numbers) {
  if (text[0] == '\\') return latex(text);
  if (const auto label = text[0] == '[' ? r_label(text) : std::nullopt) return *label;
  if (const std::size_t length = text[0] == '"' ? quoted_field_length(text) : 0; length > 0)
    return {Lexeme::Kind::token, length, text.substr(1, length - 2)};
  if (const auto found = punctuation(text)) return *found;
  const std::size_t length = token_length(text, commas_are_in_numbers);
  if (text.substr(0, length) == "/") return {Lexeme::Kind::row_end, 1};
  return {Lexeme::Kind::token, length, text.substr(0, length)};
}

bool has_commas_in_numbers(std::string_view line) {
  const auto has = [&](char c) { return line.find(c) != std::string_view::npos; };
  if (!has(',') || std::ranges::none_of(" \t;|"sv, has) || std::ranges::any_of("[({"sv, has))
    return false;
  constexpr std::string_view in_number = "0123456789,.-";
  u64 numbers = 0;
  for (std::size_t at = 0; (at = line.find_first_of(in_number, at)) != line.npos; ++numbers) {
    const std::string_view number = line.substr(at, line.find_first_not_of(in_number, at) - at);
    if (number.starts_with(',') || number.ends_with(',')) return false;
    if (number.find(',') != number.npos && !is_one_number(number)) return false;
    at += number.size();
  }
  return numbers > 1;
}

Meaning meaning_of(std::string_view token) {
  // Markdown's stars only stress a cell.
  if (const auto first = token.find_first_not_of('*'); first != std::string_view::npos)
    token = token.substr(first, token.find_last_not_of('*') + 1 - first);

  const auto bad = [](std::string_view fault) { return Meaning{Field::bad, 0, fault}; };
  if (token.size() >= longest_token) return bad("is thousands of bytes long");
  if (const auto number = parse_number(token))
    return {number->fault.empty() ? Field::number : Field::bad, number->value, number->fault};
  if (token == "." || token == "·" || token == "null" || has_only(token, "_") ||
      has_only(token, "?"))
    return {Field::blank};
  if (token == "..." || token == "…")
    return bad(
        "stands for cells that were left out, as when NumPy prints a large array; save them all "
        "with numpy.save or numpy.savetxt");
  if (has_only(token, "0123456789,.-") && token.find(',') != std::string_view::npos)
    return bad("has a comma in it; save the cells without decimal or thousands commas");
  constexpr std::string_view not_a_blank = "is no integer; write a blank as _";
  for (const std::string_view missing : {"na", "nan", "none", "null"})
    if (boost::iequals(token, missing)) return bad(not_a_blank);
  if (token.size() == 1 && has_only(token, "-*xX")) return {Field::word, 0, not_a_blank};
  return {};
}

Looks::Looks(std::string_view word) {
  u64 letters = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (is_digit(word[i]) && (i == 0 || !is_digit(word[i - 1]))) ++digit_runs;
    if (is_letter(word[i])) ++letters;
    is_foreign |= static_cast<unsigned char>(word[i]) >= 0x80;
  }
  const bool starts_as_number = is_digit(word[word.starts_with('-') && word.size() > 1 ? 1 : 0]);
  is_numeral = starts_as_number && digit_runs == 1 && !word.ends_with(':');
  is_prose = !starts_as_number && letters >= 3;
  is_rule = has_only(word, "-+:_~*");
  adds = digit_runs >= 3 && word.find('+') != std::string_view::npos;
  is_html = word.find('<') != std::string_view::npos && boost::icontains(word, "<td");
  if (word.ends_with(':')) word.remove_suffix(1);
  names_sums = is_prose &&
               std::ranges::any_of(std::array{"sum", "sums", "summe", "total", "totals"},
                                   [&](const char* name) { return boost::iends_with(word, name); });
}

}  // namespace loshu

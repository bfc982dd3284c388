#include "read/clean.hpp"

#include "read/words.hpp"

#include <regex>

namespace loshu::read {
namespace {

// Each repeat has a bound, since std::regex takes stack for every character that it matches.
using Rewrites = std::vector<std::pair<std::regex, const char*>>;

std::string rewritten(std::string text, const Rewrites& rewrites) {
  for (const auto& [pattern, replacement] : rewrites)
    text = std::regex_replace(text, pattern, replacement);
  return text;
}

std::string without_latex(const std::string& line) {
  using std::regex;
  static const Rewrites latex{
      {regex(R"(\\\\(\[[^\]]{0,9}\])?)"), "\n"},
      {regex(R"(\\(begin|end)(\{[^{}]{0,40}\}){1,2}(\{[^{}]{0,9999}\})?)"), "\n\f\n"},
      // Commands whose first arguments are only layout.
      {regex(
           R"(\\(multicolumn|setlength|setcounter)(\{[^{}]{0,40}\}){2}|\\omit\\hskip[^&\\]{0,20}&?|)"
           R"(\\([a-z]{0,9}color|cline|phantom|arraystretch)\{[^{}]{0,40}\})"),
       ""},
      {regex(R"(\\[a-z]?dots)"), "..."},
      {regex(R"((\d) ?(?=\\[dt]?frac))"), "$1 "},
      {regex(R"(\\[dt]?frac\{(-?\d{1,19})\}\{(\d{1,19})\})"), "$1/$2"},
      // Styles, and commands with no argument. Any other, such as \sqrt{4}, stays as text.
      {regex(R"(\\(text[a-z]{2}|math[a-z]{2}|mbox|underline|boxed|llap|bm|emph)\{)"), ""},
      {regex(R"(\\[a-zA-Z]{1,20}(?![a-zA-Z{])|\\[\[\],;]|\$)"), " "},
      {regex(R"([{}])"), ""}};
  return rewritten(line.substr(0, line.find('%')), latex);
}

// One slash alone is part of a score such as "8 / 10", unless it parts two rows of one length.
bool slashes_end_rows(std::string_view line) {
  const std::size_t first = line.find(" / ");
  if (first == line.npos || first != line.rfind(" / ")) return first != line.npos;
  const auto cells = [](std::string_view part) {
    return std::ranges::count_if(split_into_words(part), is_cell_word);
  };
  const auto before = cells(line.substr(0, first));
  return before > 1 && before == cells(line.substr(first + 3));
}

}  // namespace

std::string plain_characters(std::string_view line) {
  using std::regex;
  static constexpr std::size_t time_length = 24;
  std::cmatch time;
  if (std::ranges::count(line.substr(0, time_length), ':') > 1) {
    static const regex log_time(
        R"(\[?(\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d([.,]\d{3,9})?Z?\]? (?![AP]M))");
    if (std::regex_search(line.begin(), line.end(), time, log_time,
                          std::regex_constants::match_continuous))
      line.remove_prefix(static_cast<std::size_t>(time.length()));
  }
  const auto is_special = [](unsigned char c) { return c >= 0x80 || c == '\x1b' || c == '<'; };
  if (std::ranges::none_of(line, is_special) && line.find("np.") == line.npos)
    return std::string(line);
  static const Rewrites characters{
      {regex("\ufeff|\x1b(\\[[0-9;?]{0,40}[A-Za-z]|\\(B)|</?[a-z]{1,9}( [^<>]{0,99})?/?>"), ""},
      {regex(R"(np\.\w{1,9}\(([^()]{1,30})\))"), "$1"},  // np.int64(8)
      // Wide and narrow spaces, and the pieces of tall brackets.
      {regex("\u00a0|\u3000|\xe2\x80[\x80-\x8b\xaf]|\xe2\x8e[\x9b-\xad]"), " "},
      {regex("，"), ","},
      {regex("│|┃|┆|┇|║"), "|"},
      {regex("\xe2[\x94\x95]."), "-"}};  // all other box drawing
  return rewritten(std::string(line), characters);
}

std::vector<std::string> rows_on(const std::string& line) {
  const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
  const bool is_latex = has("\\") && (has("\\\\") || has("&") || has("\\begin") || has("\\end") ||
                                      trimmed(line).starts_with('\\'));
  std::string text = is_latex ? without_latex(line) : line;
  const bool has_rows = slashes_end_rows(text);
  for (std::size_t at = 0; has_rows && (at = text.find(" / ", at + 1)) != text.npos;)
    if (is_cell(token_of({&text[at - 1], 1}).field)) text[at + 1] = '\n';
  if (!is_latex && text.find('\n') == text.npos) return {text};

  std::vector<std::string> rows;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    const std::string_view row = trimmed(std::string_view(text).substr(at, end - at), " ");
    if (!row.empty()) rows.emplace_back(row == "\f" ? "" : row);
  }
  return rows;
}

bool is_rule(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
  if (line.starts_with("```") || (line.size() > 3 && trimmed(line, "_*").empty())) return true;
  if (has("---") && trimmed(line, "-,; ").empty()) return true;
  return trimmed(line, "-=+|:~ \t").empty() &&
         std::ranges::any_of(std::array{"--", "=", "+", "~", ":", "|-"}, has);
}

std::string common_prefix(std::string_view text) {
  std::vector<std::string> lines;
  for (std::size_t at = 0, end = 0; at < text.size() && lines.size() < 200; at = end + 1) {
    end = std::min(text.find_first_of("\r\n", at), text.size());
    if (end > at) lines.push_back(plain_characters(text.substr(at, end - at).substr(0, 200)) + ' ');
  }
  if (lines.size() < 3) return "";
  std::string_view prefix = lines[0];
  for (const std::string& line : lines)
    prefix = {prefix.begin(), std::ranges::mismatch(prefix, line).in1};
  prefix = prefix.substr(0, prefix.find_first_of(",;|&\t"));

  // It starts and ends with a whole word or a dash after one, and not with cells or brackets.
  std::size_t length = 0;
  for (const Word& word : split_into_words(prefix.substr(0, prefix.find_last_of(" :") + 1))) {
    const std::string_view bare = trimmed(word.text, "[({");
    const Field field = token_of(bare).field;
    if (length == 0 && field == Field::number) break;
    if ((field == Field::text && !bare.empty()) || (length > 0 && bare == "-"))
      length = static_cast<std::size_t>(word.text.end() - prefix.begin());
  }
  // With "Pupil 1", "Pupil 2" and so on before a square each, it is part of a name.
  const auto number = [&](std::size_t k) { return std::atof(&lines[k][length]); };
  const bool is_numbered = split_into_words(lines[0]).size() > 10 && number(0) > 0 &&
                           number(1) == number(0) + 1 && number(2) == number(1) + 1;
  return std::string(is_numbered ? "" : prefix.substr(0, length));
}

}  // namespace loshu::read

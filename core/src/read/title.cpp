#include "read/title.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace loshu {
namespace {

constexpr std::string_view padding = " ,;\t|";

}  // namespace

std::string title_in(std::string_view line) {
  const auto first = line.find_first_not_of(padding);
  if (first == std::string_view::npos) return "";
  std::string title(line.substr(first, line.find_last_not_of(padding) + 1 - first));
  if (title.size() < 2 || !title.starts_with('"') || !title.ends_with('"')) return title;
  const std::string inner = title.substr(1, title.size() - 2);
  const bool is_one_field = boost::replace_all_copy(inner, "\"\"", "").find('"') == inner.npos;
  return is_one_field ? boost::replace_all_copy(inner, "\"\"", "\"") : title;
}

std::vector<std::string> phrases_in(std::string_view line) {
  std::vector<std::string> phrases;
  bool is_quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    const std::string_view rest = line.substr(i);
    is_quoted ^= rest.starts_with('"');
    // A comma with a space after it is part of a phrase.
    const bool parts =
        rest.starts_with("  ") ||
        (rest.substr(0, 1).find_first_of(padding.substr(1)) == 0 && !rest.starts_with(", "));
    if (!rest.empty() && (is_quoted || !parts)) continue;
    if (std::string phrase = title_in(line.substr(start, i - start)); !phrase.empty())
      phrases.push_back(std::move(phrase));
    start = i;
  }
  return phrases;
}

bool are_headings(const std::vector<std::string>& phrases, std::size_t columns) {
  if (columns < 3 || phrases.size() < columns) return false;
  const auto stem = [&](std::size_t k) { return phrases[k].substr(0, phrases[k].size() - 1); };
  return stem(1) == stem(2);
}

}  // namespace loshu

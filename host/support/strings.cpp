#include "support/strings.hpp"

#include <loshu/error.hpp>

#include "support/escape.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>

#include <optional>

namespace loshu::host {
namespace {

constexpr auto lower_letter = [](char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
};

// Letters added, dropped, changed, or exchanged with the next.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector costs(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& cost = costs[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      cost = std::min({costs[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), costs[i - 1][j] + 1,
                       costs[i][j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost = std::min(cost, costs[i - 2][j - 2] + 1);
    }
  }
  return costs.back().back();
}

// Allows a typo, a name cut short, or one with an ending added. Any more would be another
// word: clues is two letters from values, and ultramagic from tetramagic.
std::optional<std::size_t> typo_distance(const std::string& typed, const std::string& name) {
  constexpr std::size_t short_word = 3, long_word = 7, longest_ending = 3;
  if (typed.size() < 2 || name.empty()) return std::nullopt;
  if (name.starts_with(typed) || name.ends_with(" " + typed)) return name == typed ? 0 : 1;
  if (name.size() > typed.size() + 2) return std::nullopt;
  const std::size_t typos = edit_distance(typed, name);
  const bool starts_alike = typed[0] == name[0];
  if (typed.starts_with(name) && name.size() > short_word && typos <= longest_ending) return typos;
  const std::size_t allowed = (starts_alike || typed.size() > short_word + 1 ? 1 : 0) +
                              (starts_alike && name.size() >= long_word ? 1 : 0);
  return typos <= allowed ? std::optional(typos) : std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_letter(c);
  return lower;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower_letter, lower_letter);
}

Strings split(std::string_view text, char separator) {
  Strings parts;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    parts.push_back(boost::trim_copy(std::string(text.substr(start, end - start))));
    start = end + 1;
  }
  return parts;
}

std::string join(const Strings& words, std::string_view separator) {
  return fmt::format("{}", fmt::join(words, separator));
}

std::string join_in_prose(const Strings& words, std::string_view conjunction) {
  if (words.size() < 2) return join(words);
  return fmt::format("{} {} {}", join({words.begin(), words.end() - 1}), conjunction, words.back());
}

std::string format_count(u64 count) { return fmt::to_string(fmt::group_digits(count)); }

std::string pluralize(u64 count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

Strings nearest_names(std::string_view name, const Strings& known) {
  const std::string typed = lower_case(name.substr(0, 80));
  Strings nearest;
  std::optional<std::size_t> fewest;
  for (const std::string& candidate : known) {
    const auto typos = typo_distance(typed, lower_case(candidate));
    if (!typos || (fewest && typos > fewest)) continue;
    if (typos != fewest) nearest.clear();
    fewest = typos;
    nearest.push_back(candidate);
  }
  constexpr std::size_t max_useful = 4;
  return nearest.size() <= max_useful ? nearest : Strings{};
}

std::string did_you_mean(const Strings& names) {
  Strings quoted;
  for (const std::string& name : names) quoted.push_back("'" + name + "'");
  return "did you mean " + join_in_prose(quoted, "or") + "?";
}

std::string unknown_name_message(std::string_view kind, std::string_view name,
                                 const Strings& known) {
  const std::string shown = shortened(name, 80);
  if (const Strings nearest = nearest_names(name, known); !nearest.empty())
    return fmt::format("unknown {} '{}'; {}", kind, shown, did_you_mean(nearest));
  if (known.empty()) return fmt::format("unknown {} '{}'; there are none", kind, shown);
  return fmt::format("unknown {} '{}'; choose from {}", kind, shown, join_in_prose(known, "or"));
}

std::size_t index_among(std::string_view kind, std::string_view name, const Strings& known) {
  for (std::size_t i = 0; i < known.size(); ++i)
    if (same_name(known[i], name)) return i;
  throw Error(unknown_name_message(kind, name, known));
}

std::string abridged(Strings parts, std::size_t limit, u64 count) {
  if (parts.size() <= limit) return join(parts);
  parts.resize(limit);
  return fmt::format("{}, ... ({} in all)", join(parts), format_count(count));
}

std::string format_seconds(double seconds) {
  if (seconds < 999.5e-6) return fmt::format("{:.3g} µs", seconds * 1e6);
  if (seconds < 999.5e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds < 100) return fmt::format("{:.3g} s", seconds);
  if (seconds < 6000) return fmt::format("{:.3g} min", seconds / 60);
  constexpr double day = 86'400, year = 365.25 * day;
  if (seconds < 3 * day) return fmt::format("{:.1f} h", seconds / 3600);
  if (seconds < 2 * year) return fmt::format("{:.0f} days", seconds / day);
  return fmt::format("{:.2g} years", seconds / year);
}

}  // namespace loshu::host

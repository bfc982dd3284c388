#include "support/words.hpp"

#include <loshu/error.hpp>
#include <loshu/orders.hpp>

#include "support/escape.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>

#include <optional>
#include <utility>

namespace loshu::host {
namespace {

constexpr std::string_view abridgement = ", ... (";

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

// A slip of the fingers, a name cut short, or one with an ending added. Any more would be another
// word: clues is two letters from values, and ultramagic from tetramagic.
std::optional<std::size_t> slips_between(const std::string& typed, const std::string& name) {
  constexpr std::size_t short_word = 3, long_word = 7, longest_ending = 3;
  if (typed.size() < 2 || name.empty()) return std::nullopt;
  if (name.starts_with(typed) || name.ends_with(" " + typed)) return name == typed ? 0 : 1;
  if (name.size() > typed.size() + 2) return std::nullopt;
  const std::size_t slips = edit_distance(typed, name);
  const bool starts_alike = typed[0] == name[0];
  if (typed.starts_with(name) && name.size() > short_word && slips <= longest_ending) return slips;
  const std::size_t allowed = (starts_alike || typed.size() > short_word + 1 ? 1 : 0) +
                              (starts_alike && name.size() >= long_word ? 1 : 0);
  return slips <= allowed ? std::optional(slips) : std::nullopt;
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

Words split(std::string_view text, char separator) {
  Words parts;
  for (std::size_t start = 0; start <= text.size();) {
    const auto end = std::min(text.find(separator, start), text.size());
    parts.push_back(boost::trim_copy(std::string(text.substr(start, end - start))));
    start = end + 1;
  }
  return parts;
}

std::string joined(const Words& words, std::string_view separator) {
  return fmt::format("{}", fmt::join(words, separator));
}

std::string listed(const Words& words, std::string_view conjunction) {
  if (words.size() < 2) return joined(words);
  return fmt::format("{} {} {}", joined({words.begin(), words.end() - 1}), conjunction,
                     words.back());
}

std::string grouped(u64 count) { return fmt::to_string(fmt::group_digits(count)); }

std::string counted(u64 count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

Words nearest_names(std::string_view name, const Words& known) {
  const std::string typed = lower_case(name.substr(0, 80));
  Words nearest;
  std::optional<std::size_t> fewest;
  for (const std::string& candidate : known) {
    const auto slips = slips_between(typed, lower_case(candidate));
    if (!slips || (fewest && slips > fewest)) continue;
    if (std::exchange(fewest, slips) != slips) nearest.clear();
    nearest.push_back(candidate);
  }
  constexpr std::size_t most_useful = 4;
  return nearest.size() <= most_useful ? nearest : Words{};
}

std::string did_you_mean(const Words& names) {
  Words quoted;
  for (const std::string& name : names) quoted.push_back("'" + name + "'");
  return "did you mean " + listed(quoted, "or") + "?";
}

std::string unknown(std::string_view kind, std::string_view name, const Words& known) {
  const std::string shown = shortened(name, 80);
  if (const Words nearest = nearest_names(name, known); !nearest.empty())
    return fmt::format("unknown {} '{}'; {}", kind, shown, did_you_mean(nearest));
  if (known.empty()) return fmt::format("unknown {} '{}'; there are none", kind, shown);
  return fmt::format("unknown {} '{}'; choose from {}", kind, shown, listed(known, "or"));
}

std::size_t index_among(std::string_view kind, std::string_view name, const Words& known) {
  for (std::size_t i = 0; i < known.size(); ++i)
    if (same_name(known[i], name)) return i;
  throw Error(unknown(kind, name, known));
}

std::string abridged(Words parts, std::size_t most, u64 count) {
  if (parts.size() <= most) return joined(parts);
  parts.resize(most);
  return fmt::format("{}{}{} in all)", joined(parts), abridgement, grouped(count));
}

bool has_abridged_list(std::string_view text) {
  return text.find(abridgement) != std::string_view::npos;
}

std::string some_orders(std::vector<u64> orders) {
  constexpr std::size_t most_parts = 12;
  std::ranges::sort(orders);
  return (orders.size() == 1 ? "order " : "orders ") +
         abridged(split(format_orders(orders), ','), most_parts, orders.size());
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

std::string format_rate(double per_second) {
  if (per_second < 999.5e3) return fmt::format("{:.3g} k", per_second / 1e3);
  if (per_second < 999.5e6) return fmt::format("{:.3g} M", per_second / 1e6);
  return fmt::format("{:.3g} G", per_second / 1e9);
}

}  // namespace loshu::host

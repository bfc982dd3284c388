#include "support/words.hpp"

#include <loshu/error.hpp>
#include <loshu/orders.hpp>

#include "support/escape.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>

#include <numeric>
#include <utility>

namespace loshu::host {
namespace {

constexpr std::string_view abridgement = ", ... (";

constexpr auto lower_letter = [](char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
};

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(costs[j], std::min({replaced, costs[j] + 1, costs[j - 1] + 1}));
    }
  }
  return costs.back();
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

std::string unknown(std::string_view kind, std::string_view name, const Words& known) {
  const std::string shown = shortened(name, 80), typed = lower_case(shown);
  const std::string* nearest = nullptr;
  // A name with nothing left of what was typed is not near.
  std::size_t least = std::min(std::max<std::size_t>(2, typed.size() / 3) + 1, typed.size());
  for (const std::string& candidate : known) {
    const bool begins = typed.size() > 2 && candidate.starts_with(typed);
    const std::size_t distance = begins ? 1 : edit_distance(typed, candidate);
    if (distance >= least) continue;
    least = distance;
    nearest = &candidate;
  }
  if (nearest != nullptr)
    return fmt::format("unknown {} '{}'; did you mean '{}'?", kind, shown, *nearest);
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

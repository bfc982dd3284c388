// Small pieces of messages.
#pragma once

#include <loshu/tile.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loshu::host {

using Words = std::vector<std::string>;

std::string lower_case(std::string_view text);

// In any letter case.
bool same_name(std::string_view a, std::string_view b);

// Of things that have a `name`.
Words names_in(const auto& things) {
  Words names;
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

// At most the first `most`.
template <class Item>
std::span<const Item> first_few(const std::vector<Item>& items, std::size_t most) {
  return {items.data(), std::min(items.size(), most)};
}

template <class Item>
std::vector<Item> operator+(std::vector<Item> a, const std::vector<Item>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// Trims each part.
Words split(std::string_view text, char separator);

std::string joined(const Words& words, std::string_view separator = ", ");

// "a, b and c"
std::string listed(const Words& words, std::string_view conjunction = "and");

// "12,000"
std::string grouped(u64 count);

// "1 job", "12,000 jobs"
std::string counted(u64 count, std::string_view noun);

// Those of `known` that `name` may be a slip for, if any.
Words nearest_names(std::string_view name, const Words& known);

// "did you mean 'step-row' or 'step-col'?"
std::string did_you_mean(const Words& names);

// "unknown method 'siamse'; did you mean 'siamese'?", or with the choices if none is near.
std::string unknown(std::string_view kind, std::string_view name, const Words& known);

// The place of `name` among `known`, in any letter case. Throws Error with the above.
std::size_t index_among(std::string_view kind, std::string_view name, const Words& known);

// "a, b, c, ... (12 in all)", if there are more than `most` parts; they stand for `count` things.
std::string abridged(Words parts, std::size_t most, u64 count);
// Whether some text has such a list in it.
bool has_abridged_list(std::string_view text);

// "orders 3..9:2, 12", cut short to fit in a line.
std::string some_orders(std::vector<u64> orders);

// "1.23 ms"
std::string format_seconds(double seconds);

// "1.2 G"
std::string format_rate(double per_second);

}  // namespace loshu::host

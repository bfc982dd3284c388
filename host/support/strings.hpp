// Helpers for lists of strings, and for wording messages.
#pragma once

#include <loshu/tile.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loshu::host {

using Strings = std::vector<std::string>;

// For a C string that may be null.
inline const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

std::string lower_case(std::string_view text);

// Compares them, ignoring letter case.
bool same_name(std::string_view a, std::string_view b);

// The `name` member of each thing.
Strings names_in(const auto& things) {
  Strings names;
  for (const auto& thing : things) names.emplace_back(thing.name);
  return names;
}

// The first `limit` items, or all if there are fewer.
template <class Item>
std::span<const Item> take_first(const std::vector<Item>& items, std::size_t limit) {
  return {items.data(), std::min(items.size(), limit)};
}

// Concatenates two vectors.
template <class Item>
std::vector<Item> operator+(std::vector<Item> a, const std::vector<Item>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// Also trims the spaces round each part.
Strings split(std::string_view text, char separator);

std::string join(const Strings& words, std::string_view separator = ", ");

// "a, b and c"
std::string join_in_prose(const Strings& words, std::string_view conjunction = "and");

// "12,000"
std::string format_count(u64 count);

// "1 job", "12,000 jobs"
std::string pluralize(u64 count, std::string_view noun);

// The known names that `name` may be a typo for, if any.
Strings nearest_names(std::string_view name, const Strings& known);

// "did you mean 'step-row' or 'step-col'?"
std::string did_you_mean(const Strings& names);

// "unknown method 'siamse'; did you mean 'siamese'?", or with the choices if none is near.
std::string unknown_name_message(std::string_view kind, std::string_view name,
                                 const Strings& known);

// The index of `name` in `known`, ignoring letter case. Throws Error with the message above.
std::size_t index_among(std::string_view kind, std::string_view name, const Strings& known);

// Joins the parts, but after `limit` of them ends with "... (12 in all)", where 12 is `count`.
std::string abridged(Strings parts, std::size_t limit, u64 count);

// "1.23 ms"
std::string format_seconds(double seconds);

}  // namespace loshu::host

// Two ways to group items by a key.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace loshu::host {

// A map whose values stay in the order in which their keys were first seen.
template <class Group, class Key = std::string>
struct OrderedGroups {
  Group& operator[](const Key& key) {
    const auto [found, added] = places.try_emplace(key, groups.size());
    return added ? groups.emplace_back() : groups[found->second];
  }
  std::vector<Group> groups;
  std::unordered_map<Key, std::size_t> places;
};

// Splits the items into runs of neighbours that have equal keys.
template <class Item>
std::vector<std::span<Item>> group_adjacent(std::span<Item> items, auto key) {
  std::vector<std::span<Item>> runs;
  for (auto first = items.begin(), last = first; first != items.end(); first = last) {
    while (last != items.end() && std::invoke(key, *last) == std::invoke(key, *first)) ++last;
    runs.emplace_back(first, last);
  }
  return runs;
}

}  // namespace loshu::host

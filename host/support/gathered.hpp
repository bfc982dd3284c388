#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace loshu::host {

// A group for each key, in the order in which the keys were first seen.
template <class Group, class Key = std::string>
struct Gathered {
  Group& operator[](const Key& key) {
    const auto [found, added] = places.try_emplace(key, groups.size());
    return added ? groups.emplace_back() : groups[found->second];
  }
  std::vector<Group> groups;
  std::unordered_map<Key, std::size_t> places;
};

}  // namespace loshu::host

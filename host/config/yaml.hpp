// A YAML document as a checked tree: one document, no duplicate keys, no cycles, and bounded in
// depth and in size with its aliases written out. yaml-cpp's own tree promises none of that.
#pragma once

#include "support/errors.hpp"
#include "support/strings.hpp"

#include <memory>

namespace loshu::host {

struct YamlNode {
  using Pointer = std::shared_ptr<const YamlNode>;
  enum class Kind { empty, scalar, list, map };
  struct Entry {
    Pointer key, value;
  };

  Kind kind = Kind::empty;
  std::string where;  // file:line:column
  std::string scalar;
  std::vector<Pointer> items;
  std::vector<Entry> entries;        // merge keys (<<) are already applied
  u64 expanded_size = 1, depth = 0;  // its size and nesting, with aliases written out

  // Throws Error with this node's place.
  [[noreturn]] void fail(const std::string& message) const { fail_at(where, message); }

  // These throw Error, with the place, when the node is of another kind. `what` names it.
  const std::string& text(std::string_view what) const;
  const std::vector<Entry>& map(std::string_view what) const;
  // Anything but a list counts as a list of one.
  std::vector<const YamlNode*> list(std::string_view what) const;

  // For a map. Throws Error at the first key that is not known.
  void allow_keys(std::string_view what, const Strings& known) const;
  // Null if the map lacks the key.
  const YamlNode* find(std::string_view key) const;
  // Throws Error, with the example, if the key is missing or is an empty list.
  const YamlNode& get(std::string_view key, std::string_view example) const;
};

inline constexpr std::size_t largest_config = 1 << 20;  // bytes

YamlNode::Pointer parse_yaml(const std::string& text, const std::string& file_name);

}  // namespace loshu::host

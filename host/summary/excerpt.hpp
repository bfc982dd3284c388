// A report shows only the start of a long list. These say what was left out, and which command
// gives it.
#pragma once

#include "config/plan.hpp"

namespace loshu::host {

// A shell command that runs just this job: `compare`, or `generate` if it is given flags.
std::string reproduce_command(const Record& job, const Plan& plan,
                              const Strings& generate_flags = {});

// Something that a report leaves out, and the flags with which `loshu query` gives it.
struct Omission {
  // "Not shown: 40 more failures."
  std::string sentence() const { return "Not shown: " + what + "."; }
  // The whole `loshu query` command, for this results folder.
  std::string command(const std::string& folder) const;

  std::string what;
  Strings flags;
};

// The first few items of a list, with an Omission if there are more.
template <class Item>
struct Excerpt {
  Excerpt() = default;
  // Keeps `limit` items. `noun` names one item. `total` is the length of the list, if `all` is only
  // a part of it.
  Excerpt(std::vector<Item> all, std::size_t limit, const std::string& noun, Strings flags,
          u64 total = 0)
      : items(std::move(all)) {
    total = std::max<u64>(total, items.size());
    if (items.size() > limit)
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(limit), items.end());
    if (total > items.size())
      omissions.push_back({pluralize(total - items.size(), items.empty() ? noun : "more " + noun),
                           std::move(flags)});
  }
  bool empty() const { return items.empty() && omissions.empty(); }

  std::vector<Item> items;
  std::vector<Omission> omissions;
};

}  // namespace loshu::host

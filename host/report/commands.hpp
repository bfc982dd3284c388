// The commands that a report offers: to run a job again, and to see what the report leaves out.
#pragma once

#include "config/plan.hpp"

namespace loshu::host {

// A shell command that runs just this job: `compare`, or `generate` if it is given flags.
std::string reproduce_command(const Record& job, const Plan& plan,
                              const Words& generate_flags = {});

// Something that is left out, and the flags with which `loshu query` gives it.
struct Cut {
  // "Not shown: 40 more failures."
  std::string sentence() const { return "Not shown: " + what + "."; }
  std::string command(const std::string& folder) const;

  std::string what;
  Words flags;
};

// The first few of something.
template <class Item>
struct Listing {
  Listing() = default;
  // `items` may be only the first of a larger `total`.
  Listing(std::vector<Item> all, std::size_t most, const std::string& noun, Words flags,
          u64 total = 0)
      : items(std::move(all)) {
    total = std::max<u64>(total, items.size());
    if (items.size() > most)
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(most), items.end());
    if (total > items.size())
      cuts.push_back(
          {counted(total - items.size(), items.empty() ? noun : "more " + noun), std::move(flags)});
  }
  bool empty() const { return items.empty() && cuts.empty(); }

  std::vector<Item> items;
  std::vector<Cut> cuts;
};

}  // namespace loshu::host

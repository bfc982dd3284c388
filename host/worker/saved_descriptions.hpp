// Loading every bundled plugin to ask its name would take longer than all the rest of a start. So
// their descriptions are saved when they are built. Each holds only for that build of its library.
#pragma once

#include "model/catalogue.hpp"
#include "support/files.hpp"

namespace loshu::host {

class SavedDescriptions {
 public:
  // `folder` is the bundled plugins', as a canonical path. There are none if the file is missing.
  explicit SavedDescriptions(fs::path folder);
  static void save(const fs::path& folder, const Catalogue& catalogue);

  // Nothing unless it is a bundled library, and still the one that was described.
  std::optional<MethodInfo> of(const fs::path& library) const;

 private:
  struct Entry {
    std::string build_id;
    MethodInfo method;  // its path is only the file's name, as an install may be moved
    auto members() { return std::tie(build_id, method); }
  };
  fs::path folder_;
  std::vector<Entry> entries_;
};

}  // namespace loshu::host

// The built plugins, loaded into this process by the real loader.
#pragma once

#include "loader/instance.hpp"
#include "loader/library.hpp"

#include <filesystem>

namespace loshu::testing {

inline const host::Catalogue& bundled() {
  static const host::Catalogue catalogue = [] {
    std::vector<host::MethodInfo> found;
    for (const auto& file : std::filesystem::directory_iterator(LOSHU_BUILT_PLUGINS))
      if (file.is_regular_file())
        found.push_back(std::get<host::MethodInfo>(host::describe_plugin(file.path())));
    return host::Catalogue(found);
  }();
  return catalogue;
}

// Throws host::Fault if the method declines.
struct Opened {
  Opened(const std::string& method, u64 order)
      : owner(host::Instance::create(
            environment, host::resolve_variant(bundled(), host::MethodSpec(method)), order)) {
    square.open();
  }

  host::Environment environment{bundled(), ".", u64{1} << 30, [](double) {}};
  std::unique_ptr<host::Instance> owner;
  host::Instance& square = *owner;
};

}  // namespace loshu::testing

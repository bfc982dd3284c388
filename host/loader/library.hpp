// Loading a plugin into this process. A damaged library can crash its loader, so only workers call
// these. With a `bridge`, `path` is a source file. They throw Error with the reason.
#pragma once

#include "model/catalogue.hpp"

namespace loshu::host {

struct LoadedPlugin {
  // One of these two is set.
  const loshu_method* method = nullptr;
  const loshu_measure* measure = nullptr;
  Strings linked_libraries{};  // those that loading it, or an earlier plugin, has brought in
};

// Loads the file the first time. The result stays valid until the process ends.
const LoadedPlugin& load_plugin(const std::string& path, const std::optional<std::string>& bridge);

// Loads the file, checks what the plugin says about itself, and copies that.
PluginDescription describe_plugin(const std::string& path,
                                  const std::optional<std::string>& bridge = {});

}  // namespace loshu::host

// Loading a plugin into this process. A damaged library can crash its loader, so only workers call
// these. With a `bridge`, `path` is a source file. They throw Error with the reason.
#pragma once

#include "model/catalogue.hpp"

namespace loshu::host {

struct LoadedMethod {
  const loshu_method& abi;
  Strings linked_libraries;  // those that loading it, or an earlier plugin, has brought in
};

// Loads the file the first time. The method stays valid for good.
const LoadedMethod& load_method(const std::string& path, const std::optional<std::string>& bridge);

// Loads the file, checks what the method says about itself, and copies that.
MethodInfo describe_method(const std::string& path, const std::optional<std::string>& bridge = {});

}  // namespace loshu::host

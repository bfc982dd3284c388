// Loading a plugin. Only workers do: a damaged library can kill its loader.
#pragma once

#include "model/catalogue.hpp"

namespace loshu::host {

// It stays loaded for good. Throws Error with the reason.
const loshu_method& load_method(const std::string& path);

MethodInfo describe_library(const std::string& path);

}  // namespace loshu::host

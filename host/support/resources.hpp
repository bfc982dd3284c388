// What is compiled into the library.
#pragma once

#include <string_view>

namespace loshu::host {

std::string_view version();

// A file from host/resources.
std::string_view resource(std::string_view name);

}  // namespace loshu::host

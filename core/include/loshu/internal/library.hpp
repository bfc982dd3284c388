// How loshu loads a shared library, whether a plugin or one of its own modules.
#pragma once

#include <string>

namespace loshu {

// The address of what the library exports by this name, or null. The library is never unloaded, as
// its threads and exit handlers may still need its code. Throws Error with the loader's message.
void* library_symbol(const std::string& path, const std::string& symbol);

}  // namespace loshu

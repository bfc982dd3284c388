// Parts of the core that need a large library are modules in lib/loshu. Each is loaded only when
// it is first needed, so that it slows the start of nothing else.
#pragma once

#include <string>

namespace loshu {

// The address of what a module exports by this name. Throws Error if it cannot be loaded.
void* module_symbol(const std::string& module, const char* symbol);

}  // namespace loshu

#define LOSHU_MODULE_FUNCTION(module, function) \
  reinterpret_cast<decltype(&(function))>(::loshu::module_symbol(module, #function))

#include "module.hpp"

#include <loshu/error.hpp>

#include <dlfcn.h>

#include <filesystem>

namespace loshu {

void* module_symbol(const std::string& module, const char* symbol) {
  Dl_info core{};
  dladdr(reinterpret_cast<void*>(&module_symbol), &core);
  const auto path =
      std::filesystem::path(core.dli_fname).parent_path() / "loshu" / (module + ".so");
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* found = library != nullptr ? dlsym(library, symbol) : nullptr;
  if (found == nullptr)
    throw Error("loshu's " + module + " module could not be loaded: " + dlerror());
  return found;
}

}  // namespace loshu

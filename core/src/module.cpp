#include "module.hpp"

#include <loshu/error.hpp>
#include <loshu/internal/library.hpp>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include <list>
#include <mutex>

namespace loshu {

void* library_symbol(const std::string& path, const std::string& symbol) {
  static std::mutex mutex;
  static auto& loaded = *new std::list<boost::dll::shared_library>;
  // The overloads that throw bury the loader's message in their own. This one leaves it unread.
  std::error_code error;
  boost::dll::shared_library library(path, boost::dll::load_mode::rtld_now, error);
  if (error) {
    const char* message = dlerror();
    throw Error(message != nullptr ? message : error.message());
  }
  void* address = library.has(symbol) ? &library.get<char>(symbol) : nullptr;
  const std::lock_guard lock(mutex);
  loaded.push_back(std::move(library));
  return address;
}

void* module_symbol(const std::string& module, const char* symbol) try {
  const auto folder = boost::dll::this_line_location().parent_path() / "loshu";
  const auto path = folder / (module + ".so");
  if (!exists(path)) throw Error(path.string() + ": it is missing; ./task build makes it");
  void* address = library_symbol(path, symbol);
  if (address == nullptr) throw Error(std::string("it does not export ") + symbol);
  return address;
} catch (const Error& error) {
  throw Error("loshu's " + module + " module could not be loaded: " + error.what());
}

}  // namespace loshu

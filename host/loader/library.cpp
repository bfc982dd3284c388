// Loading a plugin, and reading its description.
#include "loader/instance.hpp"
#include "support/errors.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <boost/algorithm/string/erase.hpp>

#include <unordered_map>

namespace loshu::host {
namespace {

// The sizes in ABI 1.0. Read a later field only if LOSHU_HAS it.
constexpr std::size_t least_method_size =
    offsetof(loshu_method, build) + sizeof(loshu_method::build);
constexpr std::size_t least_parameter_size = offsetof(loshu_parameter, required) + sizeof(u64);

std::optional<std::string> optional_text(const char* text) {
  return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

std::string text_or_empty(const char* text) { return optional_text(text).value_or(""); }

const loshu_method& checked(const loshu_method& method) {
  if (method.abi_major != LOSHU_ABI_MAJOR) {
    throw Error(fmt::format("it was built for plugin ABI {}, and this loshu has ABI {}; rebuild it",
                            method.abi_major, LOSHU_ABI_MAJOR));
  }
  if (method.size < least_method_size)
    throw Error("its ABI struct is too small; start it with LOSHU_METHOD_HEADER");
  if (text_or_empty(method.name).empty()) throw Error("its method has no name");
  if (method.supports == nullptr) throw Error("its method has no supports function");
  if ((method.fill == nullptr) == (method.build == nullptr))
    throw Error("its method must have exactly one of fill and build");
  return method;
}

ParameterInfo describe(const loshu_parameter& abi) {
  if (abi.size < least_parameter_size)
    throw Error("a parameter's size is not set to sizeof(loshu_parameter)");
  ParameterInfo parameter{text_or_empty(abi.name), text_or_empty(abi.help),
                          static_cast<ParameterType>(abi.type), optional_text(abi.default_value),
                          abi.required != 0 && abi.default_value == nullptr};
  if (abi.least != 0 || abi.greatest != 0) {
    parameter.least = abi.least;
    parameter.greatest = abi.greatest;
  }
  located(fmt::format("its parameter '{}'", parameter.name), [&] {
    if (parameter.name.empty() || parameter.name.find_first_of(".,=:\\ ") != std::string::npos)
      throw Error("a name cannot be empty, or hold a space or any of . , = : \\");
    if (abi.type < LOSHU_INTEGER || abi.type > LOSHU_METHOD)
      throw Error("this loshu does not know its type");
    if (abi.type == LOSHU_CHOICE) parameter.choices = split(text_or_empty(abi.choices), '|');
    if (parameter.default_value) parse_value(parameter, *parameter.default_value);
  });
  return parameter;
}

}  // namespace

const loshu_method& load_method(const std::string& path) {
  thread_local std::unordered_map<std::string, const loshu_method*> loaded;
  if (const auto found = loaded.find(path); found != loaded.end()) return *found->second;
  // Never closed: unloading would pull code from under the plugin's threads and exit handlers.
  void* library = dlopen(path.c_str(), RTLD_NOW);
  if (library == nullptr)
    throw Error("it is not a loadable library: " +
                boost::erase_first_copy(text_or_empty(dlerror()), path + ": "));
  const void* method = dlsym(library, "loshu_plugin");
  if (method == nullptr) throw Error("it is no loshu plugin: it does not export loshu_plugin");
  return *(loaded[path] = &checked(*static_cast<const loshu_method*>(method)));
}

MethodInfo describe_library(const std::string& path) {
  const loshu_method& method = load_method(path);
  MethodInfo info{method.name,
                  text_or_empty(method.summary),
                  text_or_empty(method.orders),
                  path,
                  optional_text(method.reference),
                  optional_text(method.timing_note),
                  method.priority,
                  method.fill != nullptr,
                  LOSHU_HAS(&method, explain) && method.explain != nullptr};
  for (const auto* next = method.parameters; next != nullptr && *next != nullptr; ++next)
    info.parameters.push_back(describe(**next));
  return info;
}

}  // namespace loshu::host

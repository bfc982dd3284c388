#include "loader/library.hpp"

#include <loshu/internal/library.hpp>

#include "loader/interpreters.hpp"
#include "loader/local_files.hpp"
#include "model/variant.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/erase.hpp>

#include <mutex>
#include <unordered_map>

namespace loshu::host {
namespace {

// Tiles grow with a method's call_cost, and must still fit in a cache.
constexpr u64 largest_call_cost = 16'384;

// Every plugin has the fields up to these sizes. Read a later field only if LOSHU_HAS it.
constexpr std::size_t min_method_size = offsetof(loshu_method, build) + sizeof(loshu_method::build);
constexpr std::size_t min_parameter_size = offsetof(loshu_parameter, required) + sizeof(u64);

std::optional<std::string> optional_text(const char* text) {
  return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

std::string text_or_empty(const char* text) { return optional_text(text).value_or(""); }

const loshu_method& checked(const loshu_method& method) {
  if (method.abi_major != LOSHU_ABI_MAJOR) {
    throw Error(fmt::format("it was built for plugin ABI {}, and this loshu has ABI {}; rebuild it",
                            method.abi_major, LOSHU_ABI_MAJOR));
  }
  if (method.size < min_method_size)
    throw Error("its ABI struct is too small; start it with LOSHU_METHOD_HEADER");
  if (text_or_empty(method.name).empty()) throw Error("its method has no name");
  if (method.supports == nullptr) throw Error("its method has no supports function");
  if ((method.fill == nullptr) == (method.build == nullptr))
    throw Error("its method must have exactly one of fill and build");
  return method;
}

ParameterInfo describe(const loshu_parameter& abi) {
  if (abi.size < min_parameter_size)
    throw Error("a parameter's size is not set to sizeof(loshu_parameter)");
  ParameterInfo parameter{text_or_empty(abi.name), text_or_empty(abi.help),
                          static_cast<ParameterType>(abi.type), optional_text(abi.default_value),
                          abi.required != 0 && abi.default_value == nullptr};
  if (abi.least != 0 || abi.greatest != 0) {
    parameter.least = abi.least;
    parameter.greatest = abi.greatest;
  }
  with_context(fmt::format("its parameter '{}'", parameter.name), [&] {
    if (parameter.name.empty() || parameter.name.find_first_of(".,=:\\ ") != std::string::npos)
      throw Error("a name cannot be empty, or hold a space or any of . , = : \\");
    if (abi.type < LOSHU_INTEGER || abi.type > LOSHU_METHOD)
      throw Error("this loshu does not know its type");
    if (abi.type == LOSHU_CHOICE) parameter.choices = split(text_or_empty(abi.choices), '|');
    if (parameter.default_value) parse_value(parameter, *parameter.default_value);
  });
  return parameter;
}

void* exported_by(const std::string& path, const std::string& symbol) {
  void* address = nullptr;
  try {
    address = library_symbol(path, symbol);
  } catch (const Error& error) {
    throw Error("it is not a loadable library: " +
                boost::erase_first_copy(std::string(error.what()), path + ": "));
  }
  if (address == nullptr) throw Error("it is no loshu plugin: it does not export " + symbol);
  return address;
}

const loshu_method& made_by_bridge(const std::string& bridge, const std::string& path) {
  struct Source : loshu_source {
    mutable std::string reason = "its bridge gave no method, and no reason";
  };
  const auto fail = [](const loshu_source* source, loshu_status status, const char* reason) {
    static_cast<const Source*>(source)->reason = text_or_empty(reason);
    return status;
  };
  const auto make = reinterpret_cast<loshu_status (*)(const loshu_source*, const loshu_method**)>(
      with_context("its bridge " + bridge, [&] { return exported_by(bridge, "loshu_bridge"); }));
  const std::string name = name_of_plugin_file(path);
  const Source source{
      {sizeof(loshu_source), LOSHU_ABI_MINOR, path.c_str(), name.c_str(), fail, add_interpreter}};
  const loshu_method* method = nullptr;
  if (make(&source, &method) != LOSHU_OK || method == nullptr) throw Error(source.reason);
  return *method;
}

}  // namespace

const LoadedMethod& load_method(const std::string& path, const std::optional<std::string>& bridge) {
  static std::mutex loading;
  static std::unordered_map<std::string, LoadedMethod> loaded;
  const std::lock_guard lock(loading);
  if (const auto found = loaded.find(path); found != loaded.end()) return found->second;

  static Strings not_linked = loaded_libraries();  // loshu's own, and the plugins themselves
  not_linked.push_back(bridge.value_or(path));
  LoadedMethod method{
      checked(bridge ? made_by_bridge(*bridge, path)
                     : *static_cast<loshu_method*>(exported_by(path, "loshu_plugin"))),
      loaded_libraries()};
  std::erase_if(method.linked_libraries, [](const std::string& library) {
    return std::ranges::count(not_linked, library) > 0;
  });
  return loaded.emplace(path, std::move(method)).first->second;
}

MethodInfo describe_method(const std::string& path, const std::optional<std::string>& bridge) {
  const loshu_method& method = load_method(path, bridge).abi;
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
  info.bridge = bridge;
  if (LOSHU_HAS(&method, bytes_per_thread)) {
    info.named_only = method.named_only != 0;
    info.call_cost = std::min<u64>(method.call_cost, largest_call_cost);
    info.bytes_per_thread = method.bytes_per_thread;
  }
  return info;
}

}  // namespace loshu::host

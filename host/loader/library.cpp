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
constexpr std::size_t min_measure_size =
    offsetof(loshu_measure, measure) + sizeof(loshu_measure::measure);
constexpr std::size_t min_parameter_size = offsetof(loshu_parameter, required) + sizeof(u64);

std::optional<std::string> optional_text(const char* text) {
  return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

// `abi` is a loshu_method or a loshu_measure.
void check_header(const auto& abi, std::size_t min_size, std::string_view kind, const char* macro) {
  if (abi.abi_major != LOSHU_ABI_MAJOR) {
    throw Error(fmt::format("it was built for plugin ABI {}, and this loshu has ABI {}; rebuild it",
                            abi.abi_major, LOSHU_ABI_MAJOR));
  }
  if (abi.size < min_size)
    throw Error(fmt::format("its ABI struct is too small; start it with {}", macro));
  if (std::string_view(or_empty(abi.name)).empty())
    throw Error(fmt::format("its {} has no name", kind));
}

void check_abi(const loshu_method& method) {
  check_header(method, min_method_size, "method", "LOSHU_METHOD_HEADER");
  if (method.supports == nullptr) throw Error("its method has no supports function");
  if ((method.fill == nullptr) == (method.build == nullptr))
    throw Error("its method must have exactly one of fill and build");
}

void check_abi(const loshu_measure& measure) {
  check_header(measure, min_measure_size, "measure", "LOSHU_MEASURE_HEADER");
  if (measure.measure == nullptr) throw Error("its measure has no measure function");
  // It must be able to stand in a list, a condition and a heading.
  if (!is_plain_name(lower_case(measure.name)) || same_name(measure.name, "none"))
    throw Error(fmt::format(
        "'{}' will not do as a measure's name; use letters, digits, hyphens and underscores",
        measure.name));
}

// Kinds from a later release are ignored.
ShapeKinds shapes_of(const auto& abi) {
  if (!LOSHU_HAS(&abi, shapes) || abi.shapes == 0) return LOSHU_SQUARES;
  if (const ShapeKinds known = abi.shapes & (2 * LOSHU_HYPERCUBES - 1)) return known;
  throw Error("this loshu knows none of its shapes");
}

ParameterInfo describe(const loshu_parameter& abi) {
  if (abi.size < min_parameter_size)
    throw Error("a parameter's size is not set to sizeof(loshu_parameter)");
  ParameterInfo parameter{or_empty(abi.name), or_empty(abi.help),
                          static_cast<ParameterType>(abi.type), optional_text(abi.default_value),
                          abi.required != 0 && abi.default_value == nullptr};
  if (abi.least != 0 || abi.greatest != 0) {
    parameter.least = abi.least;
    parameter.greatest = abi.greatest;
  }
  with_context(fmt::format("its parameter '{}'", parameter.name), [&] {
    if (parameter.name.empty() || parameter.name.find_first_of(".,=:\\ ") != std::string::npos)
      throw Error("a name cannot be empty, or hold a space or any of . , = : \\");
    if (abi.type < LOSHU_INTEGER || abi.type > LOSHU_FILES)
      throw Error("this loshu does not know its type");
    if (abi.type == LOSHU_CHOICE) parameter.choices = split(or_empty(abi.choices), '|');
    if (parameter.default_value) parse_value(parameter, *parameter.default_value);
  });
  return parameter;
}

MethodInfo describe(const loshu_method& method, PluginInfo plugin) {
  MethodInfo info{std::move(plugin),
                  or_empty(method.orders),
                  optional_text(method.timing_note),
                  method.priority,
                  method.fill != nullptr,
                  LOSHU_HAS(&method, explain) && method.explain != nullptr};
  for (const auto* next = method.parameters; next != nullptr && *next != nullptr; ++next)
    info.parameters.push_back(describe(**next));
  if (LOSHU_HAS(&method, bytes_per_thread)) {
    info.named_only = method.named_only != 0;
    info.call_cost = std::min<u64>(method.call_cost, largest_call_cost);
    info.bytes_per_thread = method.bytes_per_thread;
  }
  return info;
}

MeasureInfo describe(const loshu_measure& measure, PluginInfo plugin) {
  constexpr u64 limit = LOSHU_LARGEST_MEASURED_ORDER;
  plugin.name = lower_case(plugin.name);
  return {std::move(plugin),
          measure.largest_order == 0 ? limit : std::min<u64>(measure.largest_order, limit),
          measure.large_integers != 0};
}

// Null if it does not export the symbol.
void* exported_by(const std::string& path, const std::string& symbol) try {
  return library_symbol(path, symbol);
} catch (const Error& error) {
  throw Error("it is not a loadable library: " +
              boost::erase_first_copy(std::string(error.what()), path + ": "));
}

LoadedPlugin load_library(const std::string& path) {
  if (const void* method = exported_by(path, "loshu_plugin"))
    return {.method = static_cast<const loshu_method*>(method)};
  if (const void* measure = exported_by(path, "loshu_measure_plugin"))
    return {.measure = static_cast<const loshu_measure*>(measure)};
  throw Error("it is no loshu plugin: it does not export loshu_plugin or loshu_measure_plugin");
}

LoadedPlugin load_by_bridge(const std::string& bridge, const std::string& path) {
  struct Source : loshu_source {
    mutable LoadedPlugin plugin{};
    mutable std::string reason = "its bridge gave no method, and no reason";
  };
  const auto fail = [](const loshu_source* source, loshu_status status, const char* reason) {
    static_cast<const Source*>(source)->reason = or_empty(reason);
    return status;
  };
  const auto give_measure = [](const loshu_source* source, const loshu_measure* measure) {
    static_cast<const Source*>(source)->plugin.measure = measure;
  };
  const auto make = reinterpret_cast<loshu_status (*)(const loshu_source*, const loshu_method**)>(
      with_context("its bridge " + bridge, [&] { return exported_by(bridge, "loshu_bridge"); }));
  if (make == nullptr) throw Error("its bridge " + bridge + " does not export loshu_bridge");
  const std::string name = name_of_plugin_file(path);
  const Source source{{sizeof(loshu_source), LOSHU_ABI_MINOR, path.c_str(), name.c_str(), fail,
                       add_interpreter, give_measure}};
  LoadedPlugin& plugin = source.plugin;
  if (make(&source, &plugin.method) != LOSHU_OK ||
      (plugin.method == nullptr) == (plugin.measure == nullptr))
    throw Error(source.reason);
  return plugin;
}

}  // namespace

const LoadedPlugin& load_plugin(const std::string& path, const std::optional<std::string>& bridge) {
  static std::mutex loading;
  static std::unordered_map<std::string, LoadedPlugin> loaded;
  const std::lock_guard lock(loading);
  if (const auto found = loaded.find(path); found != loaded.end()) return found->second;
  static Strings excluded = loaded_libraries();  // loshu's own, and the plugins themselves
  excluded.push_back(bridge.value_or(path));
  LoadedPlugin plugin = bridge ? load_by_bridge(*bridge, path) : load_library(path);
  plugin.method != nullptr ? check_abi(*plugin.method) : check_abi(*plugin.measure);
  plugin.linked_libraries = loaded_libraries();
  std::erase_if(plugin.linked_libraries, [](const std::string& library) {
    return std::ranges::count(excluded, library) > 0;
  });
  return loaded.emplace(path, std::move(plugin)).first->second;
}

PluginDescription describe_plugin(const std::string& path,
                                  const std::optional<std::string>& bridge) {
  const auto description_of = [&](const auto& abi) -> PluginDescription {
    return describe(abi, {abi.name, or_empty(abi.summary), path, optional_text(abi.reference),
                          bridge, shapes_of(abi)});
  };
  const LoadedPlugin& plugin = load_plugin(path, bridge);
  return plugin.method != nullptr ? description_of(*plugin.method)
                                  : description_of(*plugin.measure);
}

}  // namespace loshu::host

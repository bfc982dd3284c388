// What the installed methods say about themselves. This is all that the main process knows of them.
#pragma once

#include "model/fields.hpp"
#include "support/strings.hpp"

#include <unordered_map>

namespace loshu::host {

enum class ParameterType { integer = LOSHU_INTEGER, choice, text, texts, method };
Strings type_names();
std::string name_of(ParameterType type);

// A copy of a plugin's loshu_parameter.
struct ParameterInfo {
  std::string name, help;
  ParameterType type{};
  std::optional<std::string> default_value;
  bool required = false;
  Strings choices{};
  std::optional<i64> least{}, greatest{};
};

void fields(ParameterInfo& parameter, auto& field) {
  field("name", parameter.name);
  field("type", parameter.type);
  field("help", parameter.help);
  field("default", parameter.default_value);
  field("required", parameter.required);
  field("choices", parameter.choices, null_if_empty);
  field("least", parameter.least);
  field("greatest", parameter.greatest);
}

// A copy of a plugin's loshu_method, which plugin.h describes, without its functions.
struct MethodInfo {
  std::string name, summary, orders, path;
  std::optional<std::string> reference, timing_note;
  std::optional<int> priority;  // set for a bundled method, or one that takes its place
  bool fills_tiles = true, has_stages = false;
  std::vector<ParameterInfo> parameters{};
  std::optional<std::string> bridge{};  // the library that runs it, if `path` is a source file
  bool named_only = false;
  u64 call_cost = 0, bytes_per_thread = 0;

  bool is_bundled() const { return priority.has_value(); }
  bool has_required_parameter() const;
  // Whether it runs when the user names no method, or asks for "all".
  bool runs_by_default() const { return !named_only && !has_required_parameter(); }
};

void fields(MethodInfo& method, auto& field) {
  field("method", method.name);
  field("summary", method.summary);
  field("orders", method.orders);
  field("parameters", method.parameters);
  field("path", method.path);
  field("reference", method.reference);
  field("timing_note", method.timing_note);
  field("priority", method.priority);
  field("fills_tiles", method.fills_tiles);
  field("has_stages", method.has_stages);
  field("bridge", method.bridge);
  field("named_only", method.named_only);
  field("call_cost", method.call_cost);
  field("bytes_per_thread", method.bytes_per_thread);
}

// A plugin file that would not load.
struct BrokenLibrary {
  std::string path, reason;
};

class Catalogue {
 public:
  // The methods must be in the order in which `generate` should try them.
  explicit Catalogue(std::vector<MethodInfo> methods = {}, std::vector<BrokenLibrary> broken = {});
  const std::vector<MethodInfo>& methods() const { return methods_; }
  const std::vector<BrokenLibrary>& broken() const { return broken_; }

  // Both ignore letter case. If there is no such method, find returns null, and get throws Error
  // with a suggestion.
  const MethodInfo* find(std::string_view name) const;
  const MethodInfo& get(std::string_view name) const;

 private:
  std::vector<MethodInfo> methods_;
  std::vector<BrokenLibrary> broken_;
  std::unordered_map<std::string, std::size_t> places_;  // by name, in lower case
};

// A source file is a method if this comes before its extension, as in NAME.loshu.py.
inline constexpr std::string_view source_mark = ".loshu";
bool is_source_file(const std::string& path);
// Returns NAME for a file NAME.so or NAME.loshu.py.
std::string name_of_plugin_file(const std::string& path);

// Whether the name has only lower-case letters, digits, - and _, and so needs no quoting.
bool is_plain_name(std::string_view name);

}  // namespace loshu::host

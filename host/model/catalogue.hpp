// What the installed methods say of themselves: all that the main process ever knows of them.
#pragma once

#include "model/fields.hpp"
#include "support/words.hpp"

#include <unordered_map>

namespace loshu::host {

enum class ParameterType { integer = LOSHU_INTEGER, choice, text, texts, method };
Words type_names();
std::string name_of(ParameterType type);

struct ParameterInfo {
  std::string name, help;
  ParameterType type{};
  std::optional<std::string> default_value;
  bool required = false;
  Words choices{};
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

struct MethodInfo {
  std::string name, summary, orders, path;
  std::optional<std::string> reference, timing_note;
  std::optional<int> priority;  // only of a bundled method
  bool fills_tiles = true, has_stages = false;
  std::vector<ParameterInfo> parameters{};
  std::optional<std::string> bridge{};  // the library that runs it, if `path` is a source file

  bool has_required_parameter() const;
  // A bundled method that holds its whole square is a search. It would slow every comparison of the
  // constructions, and fail where they fit in memory, so it runs only when it is named.
  bool is_among_all() const { return !has_required_parameter() && (fills_tiles || !priority); }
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
}

struct BrokenLibrary {
  std::string path, reason;
};

class Catalogue {
 public:
  // In the order in which generate tries them.
  explicit Catalogue(std::vector<MethodInfo> methods = {}, std::vector<BrokenLibrary> broken = {});
  const std::vector<MethodInfo>& methods() const { return methods_; }
  const std::vector<BrokenLibrary>& broken() const { return broken_; }

  // In any letter case. get throws Error, with a suggestion.
  const MethodInfo* find(std::string_view name) const;
  const MethodInfo& get(std::string_view name) const;

 private:
  std::vector<MethodInfo> methods_;
  std::vector<BrokenLibrary> broken_;
  std::unordered_map<std::string, std::size_t> places_;  // by name, in lower case
};

// Before its extension, this marks a source file as a method.
inline constexpr std::string_view source_mark = ".loshu";
bool is_source_file(const std::string& path);
// NAME, of the file NAME.so or NAME.loshu.py.
std::string name_of_plugin_file(const std::string& path);

// Whether it is a name that needs no quoting anywhere.
bool is_plain_name(std::string_view name);

}  // namespace loshu::host

// What the installed plugins say about themselves. This is all that the main process knows of them.
#pragma once

#include "model/fields.hpp"
#include "support/shapes.hpp"
#include "support/strings.hpp"

#include <unordered_map>

namespace loshu::host {

enum class ParameterType { integer = LOSHU_INTEGER, choice, text, texts, method, files };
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

// What a method and a measure both have.
struct PluginInfo {
  bool takes(ShapeKinds kinds) const { return (shapes & kinds) != 0; }

  std::string name, summary, path;
  std::optional<std::string> reference;
  std::optional<std::string> bridge{};  // the library that runs it, if `path` is a source file
  ShapeKinds shapes = LOSHU_SQUARES;
};

// A copy of a plugin's loshu_method, which plugin.h describes, without its functions.
struct MethodInfo : PluginInfo {
  std::string orders;
  std::optional<std::string> timing_note;
  std::optional<int> priority;  // set for a bundled method, or one that takes its place
  bool fills_tiles = true, has_stages = false;
  std::vector<ParameterInfo> parameters{};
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
  field("shapes", method.shapes, as_shape_names);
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

// The same for a loshu_measure. Its name is in lower case.
struct MeasureInfo : PluginInfo {
  bool takes_shape(Shape shape) const {
    return takes(shape.kind()) && shape.cell_count() <= largest_order * largest_order;
  }

  u64 largest_order = 0;
  bool has_large_integers = false;
};

void fields(MeasureInfo& measure, auto& field) {
  field("measure", measure.name);
  field("summary", measure.summary);
  field("shapes", measure.shapes, as_shape_names);
  field("largest_order", measure.largest_order);
  field("large_integers", measure.has_large_integers);
  field("path", measure.path);
  field("reference", measure.reference);
  field("bridge", measure.bridge);
}

using PluginDescription = std::variant<MethodInfo, MeasureInfo>;

// A plugin file that would not load.
struct BrokenLibrary {
  std::string path, reason;
};

// Names are unique among its methods and measures, and are looked up ignoring letter case.
class Catalogue {
 public:
  // The methods must be in the order in which `generate` should try them.
  explicit Catalogue(std::vector<MethodInfo> methods = {}, std::vector<MeasureInfo> measures = {},
                     std::vector<BrokenLibrary> broken = {});

  const std::vector<MethodInfo>& methods() const { return methods_; }
  const std::vector<MeasureInfo>& measures() const { return measures_; }
  const std::vector<BrokenLibrary>& broken() const { return broken_; }
  std::vector<const PluginInfo*> plugins() const;  // the methods, then the measures

  // Each returns null if there is none of this name.
  const MethodInfo* find(std::string_view name) const;
  const MeasureInfo* find_measure(std::string_view name) const;
  const PluginInfo* find_plugin(std::string_view name) const;
  // These throw Error instead, with a suggestion.
  const MethodInfo& get(std::string_view name) const;
  const MeasureInfo& get_measure(std::string_view name) const;

 private:
  [[noreturn]] void refuse(const std::string& kind, std::string_view name,
                           const Strings& known) const;

  std::vector<MethodInfo> methods_;
  std::vector<MeasureInfo> measures_;
  std::vector<BrokenLibrary> broken_;
  std::unordered_map<std::string, std::size_t> places_;  // of the methods, by name in lower case
};

// A source file is a plugin if this comes before its extension, as in NAME.loshu.py.
inline constexpr std::string_view source_mark = ".loshu";
bool is_source_file(const std::string& path);
// Returns NAME for a file NAME.so or NAME.loshu.py.
std::string name_of_plugin_file(const std::string& path);

// Whether the name has only lower-case letters, digits, - and _, and so needs no quoting.
bool is_plain_name(std::string_view name);

}  // namespace loshu::host

// A variant is a method with a value for each parameter. Users write one as a spec, such as
// "lux:base=shuffle,base.seed=7".
#pragma once

#include "model/catalogue.hpp"
#include "support/escape.hpp"

namespace loshu::host {

inline constexpr unsigned max_base_depth = 64;

// A parameter's value: unset, an integer, a text (also for a choice or a method), or a list of
// texts.
using Value = std::variant<std::monostate, i64, std::string, Strings>;

struct Param {
  std::string key;
  Value value;
  auto members() { return std::tie(key, value); }
  bool operator==(const Param&) const = default;
  u64 hash() const;  // 0 if it is unset
};
using Params = std::vector<Param>;

// Goes before a parameter's name in a column or key, if a field has the same name.
inline constexpr std::string_view parameter_prefix = "params.";

// It has been checked against the catalogue.
struct Variant {
  std::string method;
  Params params;        // defaults included; a base's own are "base.seed"
  std::string spec;     // the shortest spec that gives this variant
  std::string typed{};  // the spec, with any defaults that the user typed too; may be empty

  const std::string& shown() const { return typed.empty() ? spec : typed; }
  // Null if it has no such parameter.
  const Value* find(std::string_view key) const;
  // It does not depend on the order of the parameters.
  u64 hash() const;

  // The variant that a parameter of type `method` names. It has no params if it is a default base.
  Variant base(const std::string& parameter) const;

  auto members() { return std::tie(method, params, spec); }
};

// A value as it would be typed, with spaces between a list's items.
std::string text_of(const Value& value);
// The integer that JSON stores as this string, if there is one.
std::optional<i64> large_integer_in(std::string_view text);

// "name:key=value,...", with the parameters that are set.
std::string spec_from(std::string_view name, const Params& params);

// One key=value, still as text. A list parameter has one for each item.
struct Assignment {
  std::string key, value;
  std::string where{};  // for messages
  std::string place() const { return where.empty() ? key : where + ": " + key; }
};

// A spec, split up but not yet checked. A backslash makes the next character plain text.
struct MethodSpec {
  explicit MethodSpec(std::string_view text = {}, const std::string& place = {});

  // Parses one spec, or several method names with commas between.
  static std::vector<MethodSpec> parse_list(const std::string& text, const std::string& place = {});
  // The spec as text again.
  std::string written() const;

  std::string name, where;
  std::vector<Assignment> assignments;
};

// Checks a spec against the catalogue, and fills in the defaults. A sweep then changes the values
// in place, which is quicker than starting again.
class VariantBuilder {
 public:
  VariantBuilder(const Catalogue& catalogue, const MethodSpec& spec);  // throws Error

  // The parameter must exist.
  Value& value_of(std::string_view key);
  // The variant with the values as they now are. It is valid until the next change.
  const Variant& build();

 private:
  friend struct Resolver;
  struct ParamSource {
    Value default_value;
    bool is_given;
  };
  Variant variant_;
  std::vector<ParamSource> sources_;  // one for each of variant_.params
};

// The variant that a spec means. Throws Error.
inline Variant resolve_variant(const Catalogue& catalogue, const MethodSpec& spec) {
  return VariantBuilder(catalogue, spec).build();
}

// What "all" means: each method that runs by default and builds one of these kinds of shape, with
// its default parameters.
std::vector<Variant> default_variants(const Catalogue& catalogue, ShapeKinds kinds);

// The parameter that a key such as "base.seed" means in this spec. Null if there is none.
const ParameterInfo* find_parameter(const Catalogue& catalogue, const MethodSpec& spec,
                                    std::string_view key);

// Checks and converts the text of a value, or of one item of a list. Throws Error.
Value parse_value(const ParameterInfo& parameter, const std::string& text);

// Escapes a name or a value for use in a spec.
inline std::string escaped(std::string_view text) { return with_backslashes(text, "\\,:"); }

}  // namespace loshu::host

// A method with a value for each parameter, checked against the catalogue.
#pragma once

#include "model/catalogue.hpp"
#include "support/escape.hpp"

namespace loshu::host {

inline constexpr unsigned deepest_base = 64;

// Unset; an integer; a choice, a text or a method's name; or a list of texts.
using Value = std::variant<std::monostate, i64, std::string, Words>;

struct Param {
  std::string key;
  Value value;
  auto members() { return std::tie(key, value); }
  bool operator==(const Param&) const = default;
  u64 hash() const;  // 0 if it is unset
};
using Params = std::vector<Param>;

// Before the name of a parameter, among columns or keys, if something else has that name.
inline constexpr std::string_view parameter_prefix = "params.";

struct Choice {
  std::string method;
  Params params;        // defaults included; a base's own are "base.seed"
  std::string spec;     // METHOD text that gives this choice
  std::string typed{};  // the same, with defaults too where they were given; it may be unknown

  const std::string& shown() const { return typed.empty() ? spec : typed; }
  const Value* find(std::string_view key) const;
  // Its parameters' hashes are added to the method's, so their order is of no account.
  u64 hash() const;

  // Of a method parameter that is set. A base that was left to its default has no params.
  Choice base(const std::string& parameter) const;

  auto members() { return std::tie(method, params, spec); }
};

// As it would be typed, with spaces between a list's items.
std::string text_of(const Value& value);

// "name:key=value,...", with those that are set.
std::string spec_from(std::string_view name, const Params& params);

// A list parameter takes one for each item.
struct Assignment {
  std::string key, value;
  std::string where{};  // for messages
  std::string place() const { return where.empty() ? key : where + ": " + key; }
};

// "lux:base=shuffle,base.seed=7". A backslash makes the next character plain text.
struct MethodText {
  explicit MethodText(std::string_view text = {}, const std::string& place = {});

  // From a METHOD, or several names with commas between.
  static std::vector<MethodText> each_in(const std::string& text, const std::string& place = {});
  std::string written() const;

  std::string name, where;
  std::vector<Assignment> assignments;
};

// A choice whose given values can still be changed.
class Draft {
 public:
  Draft(const Catalogue& catalogue, const MethodText& text);  // throws Error

  Value& value_of(std::string_view key);
  const Choice& unspelled() const { return choice_; }
  // With its spec, which is the shortest there is.
  const Choice& spelled();

 private:
  friend struct Resolver;
  struct Origin {
    Value usual;
    bool is_given;
  };
  Choice choice_;
  std::vector<Origin> origins_;  // of each parameter
};

inline Choice choose(const Catalogue& catalogue, const MethodText& text) {
  return Draft(catalogue, text).spelled();
}

// What "all" means: the methods that are among all, the preferred first.
std::vector<Choice> default_choices(const Catalogue& catalogue);

// The description behind a key such as "base.seed", if the assignments so far lead to one.
const ParameterInfo* find_parameter(const Catalogue& catalogue, const MethodText& text,
                                    std::string_view key);

// Of one item, if the parameter is a list. Throws Error.
Value parse_value(const ParameterInfo& parameter, const std::string& text);

// As a name or a value must be written in METHOD text.
inline std::string escaped(std::string_view text) { return with_backslashes(text, "\\,:"); }

}  // namespace loshu::host

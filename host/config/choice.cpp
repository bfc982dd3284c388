#include "config/choice.hpp"

#include "config/values.hpp"

#include <fmt/format.h>

#include <limits>

namespace loshu::host {
namespace {

// Takes the text before the first unescaped `stop`.
std::string take_until(std::string_view& text, char stop) {
  std::string taken;
  std::size_t i = 0;
  for (; i < text.size() && text[i] != stop; ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    taken += text[i];
  }
  text.remove_prefix(std::min(i + 1, text.size()));
  return taken;
}

std::string spec_from(std::string_view name, const Words& assignments) {
  return std::string(name) + (assignments.empty() ? "" : ":") + joined(assignments, ",");
}

void add_assignments(const std::string& key, const Json& value, Words& assignments) {
  if (value.is_array()) {
    for (const Json& item : value) add_assignments(key, item, assignments);
  } else if (!value.is_null()) {
    assignments.push_back(
        key + "=" + (value.is_string() ? escaped(value.get<std::string>()) : json_text(value)));
  }
}

Json default_of(const ParameterInfo& parameter) {
  if (!parameter.default_value) return nullptr;
  const Json value = parse_value(parameter, *parameter.default_value);
  return parameter.type == LOSHU_TEXTS ? Json::array({value}) : value;
}

const ParameterInfo& parameter_for(const MethodInfo& method, const Assignment& assignment) {
  Words names;
  for (const ParameterInfo& parameter : method.parameters) names.push_back(parameter.name);
  const std::string head = assignment.key.substr(0, assignment.key.find('.'));
  if (names.empty())
    fail_at(assignment.where,
            fmt::format("unknown parameter '{}'; {} has none", head, method.name));
  const ParameterInfo& parameter = method.parameters[located(
      assignment.where, [&] { return index_among(method.name + " parameter", head, names); })];
  if (head != assignment.key && parameter.type != LOSHU_METHOD)
    fail_at(assignment.where,
            fmt::format("'{}' is not a method, so it has no parameters of its own", head));
  return parameter;
}

// What is given for one parameter: its own values, and those for the parameters of its base.
struct Given {
  Given(const MethodInfo& method, const ParameterInfo& parameter, const MethodText& text) {
    for (const Assignment& assignment : text.assignments) {
      if (&parameter_for(method, assignment) != &parameter) continue;
      const auto dot = assignment.key.find('.');
      if (dot == std::string::npos) {
        own.push_back(assignment);
      } else {
        nested.push_back({assignment.key.substr(dot + 1), assignment.value, assignment.where});
      }
    }
  }

  std::optional<MethodText> base(const ParameterInfo& parameter) const {
    if (own.empty() && (nested.empty() || !parameter.default_value)) return std::nullopt;
    MethodText text = own.empty()
                          ? MethodText(parameter.default_value.value_or(""), nested[0].where)
                          : MethodText(own[0].value, own[0].where);
    text.assignments.insert(text.assignments.end(), nested.begin(), nested.end());
    return text;
  }

  std::vector<Assignment> own, nested;
};

class Resolver {
 public:
  explicit Resolver(const Catalogue& catalogue) : catalogue_(catalogue) {}

  Choice resolve(const MethodText& text) {
    const MethodInfo& method = find(text);
    add_parameters(method, text, "", 0);
    return {method.name, std::move(params_), spec_from(escaped(method.name), unusual_)};
  }

 private:
  const MethodInfo& find(const MethodText& text) const {
    return *located(text.where, [&] { return &catalogue_.get(text.name); });
  }

  void add_parameters(const MethodInfo& method, const MethodText& text, const std::string& path,
                      unsigned depth) {
    if (depth > deepest_base)
      fail_at(text.where, fmt::format("bases are nested more than {} deep", deepest_base));
    for (const Assignment& assignment : text.assignments) parameter_for(method, assignment);
    for (const ParameterInfo& parameter : method.parameters) {
      const Given given(method, parameter, text);
      const std::string key = path + parameter.name;
      if (given.own.size() > 1 && parameter.type != LOSHU_TEXTS)
        fail_at(given.own[1].where, fmt::format("duplicate parameter '{}'; give it once", key));
      if (given.own.empty() && !parameter.default_value &&
          (parameter.required || !given.nested.empty()))
        fail_at(text.where, fmt::format("{} needs the parameter '{}': {}", method.name,
                                        parameter.name, parameter.help));

      const auto base = parameter.type == LOSHU_METHOD ? given.base(parameter) : std::nullopt;
      if (!base) {
        set(key, parameter, value_of(parameter, given.own, key));
        continue;
      }
      const MethodInfo& base_method = find(*base);
      set(key, parameter, base_method.name);
      // A default base stays one word, or a method that is its own default would never end.
      if (!base->assignments.empty() || base_method.name != parameter.default_value)
        add_parameters(base_method, *base, key + ".", depth + 1);
    }
  }

  static Json value_of(const ParameterInfo& parameter, const std::vector<Assignment>& own,
                       const std::string& key) {
    if (own.empty()) return default_of(parameter);
    Json items = Json::array();
    for (const Assignment& item : own) {
      const std::string where = item.where.empty() ? key : item.where + ": " + key;
      items.push_back(located(where, [&] { return parse_value(parameter, item.value); }));
    }
    return parameter.type == LOSHU_TEXTS ? items : items[0];
  }

  void set(const std::string& key, const ParameterInfo& parameter, const Json& value) {
    if (value != default_of(parameter)) add_assignments(key, value, unusual_);
    params_[key] = value;
  }

  const Catalogue& catalogue_;
  Json params_ = Json::object();
  Words unusual_;
};

}  // namespace

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '\\' || c == ',' || c == ':') result += '\\';
    result += c;
  }
  return result;
}

MethodText::MethodText(std::string_view text, const std::string& place)
    : name(take_until(text, ':')), where(place) {
  while (!text.empty()) {
    const std::string assignment = take_until(text, ',');
    const auto equals = assignment.find('=');
    if (equals == std::string::npos) {
      fail_at(where,
              fmt::format("'{}' after '{}:' should be parameter=value; give another method an -m, "
                          "or a list item, of its own",
                          assignment, name));
    }
    assignments.push_back({joined(split(assignment.substr(0, equals), ' '), ""),
                           assignment.substr(equals + 1), where});
  }
}

Json parse_value(const ParameterInfo& parameter, const std::string& text) {
  if (parameter.type == LOSHU_CHOICE)
    return parameter.choices[index_among("choice", text, parameter.choices)];
  if (text.find('\0') != std::string::npos) throw Error("a value cannot hold a NUL character");
  if (parameter.type != LOSHU_INTEGER) return text;
  const bool any = parameter.least == 0 && parameter.greatest == 0;
  return parse_integer<i64>(text, any ? std::numeric_limits<i64>::min() : parameter.least,
                            any ? std::numeric_limits<i64>::max() : parameter.greatest);
}

Choice choose(const Catalogue& catalogue, const MethodText& text) {
  return Resolver(catalogue).resolve(text);
}

Choice with_defaults(const MethodInfo& method) {
  Choice choice{method.name, Json::object(), escaped(method.name)};
  for (const ParameterInfo& parameter : method.parameters)
    choice.params[parameter.name] = default_of(parameter);
  return choice;
}

const ParameterInfo* find_parameter(const Catalogue& catalogue, const MethodText& text,
                                    std::string_view key) {
  const MethodInfo* method = catalogue.find(text.name);
  if (method == nullptr || std::count(key.begin(), key.end(), '.') > deepest_base) return nullptr;
  const auto dot = key.find('.');
  for (const ParameterInfo& parameter : method->parameters) {
    if (lower_case(parameter.name) != lower_case(key.substr(0, dot))) continue;
    if (dot == std::string_view::npos) return &parameter;
    const auto base = Given(*method, parameter, text).base(parameter);
    return base ? find_parameter(catalogue, *base, key.substr(dot + 1)) : nullptr;
  }
  return nullptr;
}

std::string Choice::spec_with(const std::string& name, const std::set<std::string>& keys) const {
  Words assignments;
  for (const auto& [key, value] : params.items())
    if (keys.contains(key)) add_assignments(key, value, assignments);
  return spec_from(name, assignments);
}

std::string Choice::spec_of_base(const std::string& parameter) const {
  const std::string path = parameter + ".";
  Words assignments;
  for (const auto& [key, value] : params.items())
    if (key.starts_with(path)) add_assignments(key.substr(path.size()), value, assignments);
  const auto name = params.at(parameter).get<std::string>();
  return assignments.empty() ? name : spec_from(escaped(name), assignments);
}

}  // namespace loshu::host

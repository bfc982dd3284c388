#include "model/choice.hpp"

#include "model/values.hpp"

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

Value default_of(const ParameterInfo& parameter) {
  if (!parameter.default_value) return {};
  if (parameter.type == ParameterType::texts) return Words{*parameter.default_value};
  return parse_value(parameter, *parameter.default_value);
}

const ParameterInfo& parameter_for(const MethodInfo& method, const Assignment& assignment) {
  const auto head = std::string_view(assignment.key).substr(0, assignment.key.find('.'));
  for (const ParameterInfo& parameter : method.parameters) {
    if (!same_name(parameter.name, head)) continue;
    if (head == assignment.key || parameter.type == ParameterType::method) return parameter;
    fail_at(assignment.where,
            fmt::format("'{}' is not a method, so it has no parameters of its own", head));
  }
  fail_at(assignment.where,
          method.parameters.empty()
              ? fmt::format("unknown parameter '{}'; {} has none", head, method.name)
              : unknown(method.name + " parameter", head, names_in(method.parameters)));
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

struct Resolver {
  const MethodInfo& find(const MethodText& text) const {
    return *located(text.where, [&] { return &catalogue.get(text.name); });
  }

  void add_parameters(const MethodInfo& method, const MethodText& text, const std::string& path,
                      unsigned depth) {
    if (depth > deepest_base)
      fail_at(text.where, fmt::format("bases are nested more than {} deep", deepest_base));
    for (const Assignment& assignment : text.assignments) parameter_for(method, assignment);
    for (const ParameterInfo& parameter : method.parameters) {
      const Given given(method, parameter, text);
      const std::string key = path + parameter.name;
      if (given.own.size() > 1 && parameter.type != ParameterType::texts)
        fail_at(given.own[1].where, fmt::format("duplicate parameter '{}'; give it once", key));
      if (given.own.empty() && !parameter.default_value &&
          (parameter.required || !given.nested.empty()))
        fail_at(text.where, fmt::format("{} needs the parameter '{}': {}", method.name,
                                        parameter.name, parameter.help));

      const auto base =
          parameter.type == ParameterType::method ? given.base(parameter) : std::nullopt;
      if (!base) {
        set(key, parameter, value_of(parameter, given.own, key), given);
        continue;
      }
      const MethodInfo& base_method = find(*base);
      set(key, parameter, base_method.name, given);
      // A default base stays one word, or a method that is its own default would never end.
      if (!base->assignments.empty() || base_method.name != parameter.default_value)
        add_parameters(base_method, *base, key + ".", depth + 1);
    }
  }

  static Value value_of(const ParameterInfo& parameter, const std::vector<Assignment>& own,
                        const std::string& key) {
    if (own.empty()) return default_of(parameter);
    Words items;
    for (const Assignment& item : own) {
      const std::string where = item.where.empty() ? key : item.where + ": " + key;
      Value value = located(where, [&] { return parse_value(parameter, item.value); });
      if (parameter.type != ParameterType::texts) return value;
      items.push_back(item.value);
    }
    return items;
  }

  void set(const std::string& key, const ParameterInfo& parameter, Value value,
           const Given& given) {
    if (!given.own.empty() || value != default_of(parameter)) typed.push_back({key, value});
    if (value != default_of(parameter)) unusual.push_back({key, value});
    params.push_back({key, std::move(value)});
  }

  const Catalogue& catalogue;
  Params params{}, unusual{}, typed{};
};

}  // namespace

std::string spec_from(std::string_view name, const Params& params) {
  Words parts;
  for (const auto& [key, value] : params) {
    if (const auto* number = std::get_if<i64>(&value))
      parts.push_back(key + "=" + std::to_string(*number));
    if (const auto* text = std::get_if<std::string>(&value))
      parts.push_back(key + "=" + escaped(*text));
    if (const auto* items = std::get_if<Words>(&value))
      for (const std::string& item : *items) parts.push_back(key + "=" + escaped(item));
  }
  return std::string(name) + (parts.empty() ? "" : ":") + joined(parts, ",");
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

Value parse_value(const ParameterInfo& parameter, const std::string& text) {
  if (parameter.type == ParameterType::choice)
    return parameter.choices[index_among("choice", text, parameter.choices)];
  if (text.find('\0') != std::string::npos) throw Error("a value cannot hold a NUL character");
  if (parameter.type != ParameterType::integer) return text;
  return parse_integer(text, parameter.least.value_or(std::numeric_limits<i64>::min()),
                       parameter.greatest.value_or(std::numeric_limits<i64>::max()));
}

Choice choose(const Catalogue& catalogue, const MethodText& text) {
  Resolver resolver{catalogue};
  const MethodInfo& method = resolver.find(text);
  resolver.add_parameters(method, text, "", 0);
  return {method.name, std::move(resolver.params),
          spec_from(escaped(method.name), resolver.unusual),
          spec_from(escaped(method.name), resolver.typed)};
}

std::vector<Choice> default_choices(const Catalogue& catalogue) {
  std::vector<Choice> choices;
  for (const MethodInfo& method : catalogue.methods)
    if (!method.has_required_parameter())
      choices.push_back(choose(catalogue, MethodText(escaped(method.name))));
  return choices;
}

const ParameterInfo* find_parameter(const Catalogue& catalogue, const MethodText& text,
                                    std::string_view key) {
  const MethodInfo* method = catalogue.find(text.name);
  if (method == nullptr || std::count(key.begin(), key.end(), '.') > deepest_base) return nullptr;
  const auto dot = key.find('.');
  for (const ParameterInfo& parameter : method->parameters) {
    if (!same_name(parameter.name, key.substr(0, dot))) continue;
    if (dot == std::string_view::npos) return &parameter;
    const auto base = Given(*method, parameter, text).base(parameter);
    return base ? find_parameter(catalogue, *base, key.substr(dot + 1)) : nullptr;
  }
  return nullptr;
}

const Value* Choice::find(std::string_view key) const {
  const auto found = std::ranges::find(params, key, &Param::key);
  return found != params.end() ? &found->value : nullptr;
}

Choice Choice::base(const std::string& parameter) const {
  const std::string path = parameter + ".", name = std::get<std::string>(*find(parameter));
  Params own;
  for (const auto& [key, value] : params)
    if (key.starts_with(path)) own.push_back({key.substr(path.size()), value});
  return {name, own, own.empty() ? name : spec_from(escaped(name), own)};
}

}  // namespace loshu::host

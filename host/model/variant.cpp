#include "model/variant.hpp"

#include "model/hash.hpp"
#include "model/integer_range.hpp"
#include "model/values.hpp"

#include <fmt/format.h>

#include <charconv>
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
  if (parameter.type == ParameterType::texts) return Strings{*parameter.default_value};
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
  fail_at(
      assignment.where,
      method.parameters.empty()
          ? fmt::format("unknown parameter '{}'; {} has none", head, method.name)
          : unknown_name_message(method.name + " parameter", head, names_in(method.parameters)));
}

// What is given for one parameter: its own values, and those for the parameters of its base.
struct GivenValues {
  GivenValues(const MethodInfo& method, const ParameterInfo& parameter, const MethodSpec& spec) {
    for (const Assignment& assignment : spec.assignments) {
      if (&parameter_for(method, assignment) != &parameter) continue;
      const auto dot = assignment.key.find('.');
      if (dot == std::string::npos) {
        own.push_back(assignment);
      } else {
        nested.push_back({assignment.key.substr(dot + 1), assignment.value, assignment.where});
      }
    }
  }

  std::optional<MethodSpec> base(const ParameterInfo& parameter) const {
    if (own.empty() && (nested.empty() || !parameter.default_value)) return std::nullopt;
    MethodSpec spec = own.empty()
                          ? MethodSpec(parameter.default_value.value_or(""), nested[0].where)
                          : MethodSpec(own[0].value, own[0].where);
    spec.assignments.insert(spec.assignments.end(), nested.begin(), nested.end());
    return spec;
  }

  std::vector<Assignment> own, nested;
};

void append_parameter(std::string& spec, std::size_t name_size, const Param& param) {
  const auto append = [&](const std::string& text) {
    spec += spec.size() == name_size ? ':' : ',';
    spec.append(param.key).append("=").append(text);
  };
  if (const auto* number = std::get_if<i64>(&param.value)) append(std::to_string(*number));
  if (const auto* text = std::get_if<std::string>(&param.value)) append(escaped(*text));
  if (const auto* items = std::get_if<Strings>(&param.value))
    for (const std::string& item : *items) append(escaped(item));
}

}  // namespace

struct Resolver {
  const MethodInfo& find(const MethodSpec& spec) const {
    return *with_context(spec.where, [&] { return &catalogue.get(spec.name); });
  }

  void add_parameters(const MethodInfo& method, const MethodSpec& spec, const std::string& path,
                      unsigned depth) {
    if (depth > max_base_depth)
      fail_at(spec.where, fmt::format("bases are nested more than {} deep", max_base_depth));
    for (const Assignment& assignment : spec.assignments) parameter_for(method, assignment);
    for (const ParameterInfo& parameter : method.parameters) {
      const GivenValues given(method, parameter, spec);
      const std::string key = path + parameter.name;
      if (given.own.size() > 1 && parameter.type != ParameterType::texts)
        fail_at(given.own[1].where, fmt::format("duplicate parameter '{}'; give it once", key));
      if (given.own.empty() && !parameter.default_value &&
          (parameter.required || !given.nested.empty()))
        fail_at(spec.where, fmt::format("{} needs the parameter '{}': {}", method.name,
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
    Strings items;
    for (const Assignment& item : own) {
      Value value = with_context(Assignment{key, {}, item.where}.place(),
                                 [&] { return parse_value(parameter, item.value); });
      if (parameter.type != ParameterType::texts) return value;
      items.push_back(item.value);
    }
    return items;
  }

  void set(const std::string& key, const ParameterInfo& parameter, Value value,
           const GivenValues& given) {
    builder.variant_.params.push_back({key, std::move(value)});
    builder.sources_.push_back({default_of(parameter), !given.own.empty()});
  }

  const Catalogue& catalogue;
  VariantBuilder& builder;
};

VariantBuilder::VariantBuilder(const Catalogue& catalogue, const MethodSpec& spec) {
  Resolver resolver{catalogue, *this};
  const MethodInfo& method = resolver.find(spec);
  variant_.method = method.name;
  resolver.add_parameters(method, spec, "", 0);
}

Value& VariantBuilder::value_of(std::string_view key) {
  return std::ranges::find_if(variant_.params,
                              [&](const Param& param) { return same_name(param.key, key); })
      ->value;
}

const Variant& VariantBuilder::build() {
  const std::string name = escaped(variant_.method);
  variant_.spec = variant_.typed = name;
  for (auto source = sources_.begin(); const Param& param : variant_.params) {
    const auto& [default_value, is_given] = *source++;
    if (param.value != default_value) append_parameter(variant_.spec, name.size(), param);
    if (param.value != default_value || is_given)
      append_parameter(variant_.typed, name.size(), param);
  }
  return variant_;
}

std::string text_of(const Value& value) {
  if (const auto* number = std::get_if<i64>(&value)) return std::to_string(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* items = std::get_if<Strings>(&value)) return join(*items, " ");
  return "";
}

std::optional<i64> large_integer_in(std::string_view text) {
  i64 number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return is_too_large_for_json(number) && std::to_string(number) == text ? std::optional(number)
                                                                         : std::nullopt;
}

std::string spec_from(std::string_view name, const Params& params) {
  std::string spec(name);
  for (const Param& param : params) append_parameter(spec, name.size(), param);
  return spec;
}

MethodSpec::MethodSpec(std::string_view text, const std::string& place)
    : name(take_until(text, ':')), where(place) {
  while (!text.empty()) {
    const std::string assignment = take_until(text, ',');
    const auto equals = assignment.find('=');
    if (equals == std::string::npos) {
      fail_at(where, fmt::format("'{}' after '{}:' should be parameter=value. For several values, "
                                 "give a range such as 1..3, or a list in a config. Another method "
                                 "needs an -m, or a list item, of its own",
                                 assignment, name));
    }
    assignments.push_back(
        {join(split(assignment.substr(0, equals), ' '), ""), assignment.substr(equals + 1), where});
  }
}

std::vector<MethodSpec> MethodSpec::parse_list(const std::string& text, const std::string& place) {
  // From the first colon on, commas separate parameters.
  const auto names_end = std::min(text.find_first_of(":\\"), text.size());
  Strings specs = split(text.substr(0, names_end), ',');
  specs.back() += text.substr(names_end);
  std::vector<MethodSpec> methods;
  methods.reserve(specs.size());
  for (const std::string& spec : specs) methods.emplace_back(spec, place);
  return methods;
}

std::string MethodSpec::written() const {
  Params params;
  for (const Assignment& assignment : assignments)
    params.push_back({assignment.key, assignment.value});
  return spec_from(escaped(name), params);
}

Value parse_value(const ParameterInfo& parameter, const std::string& text) {
  if (parameter.type == ParameterType::choice)
    return parameter.choices[index_among("choice", text, parameter.choices)];
  if (text.find('\0') != std::string::npos) throw Error("a value cannot hold a NUL character");
  if (parameter.type != ParameterType::integer) return text;
  if (text.find_first_of(".nN") != std::string::npos && IntegerRange::parse(text))
    throw Error(fmt::format(
        "'{}' is not a whole number; only compare, run and query take a range or n, and for a "
        "base's parameter only as in base.seed=1..9",
        text));
  return parse_integer(text, parameter.least.value_or(std::numeric_limits<i64>::min()),
                       parameter.greatest.value_or(std::numeric_limits<i64>::max()));
}

std::vector<Variant> default_variants(const Catalogue& catalogue, ShapeKinds kinds) {
  std::vector<Variant> variants;
  for (const MethodInfo& method : catalogue.methods())
    if (method.runs_by_default() && method.takes(kinds))
      variants.push_back(resolve_variant(catalogue, MethodSpec(escaped(method.name))));
  return variants;
}

const ParameterInfo* find_parameter(const Catalogue& catalogue, const MethodSpec& spec,
                                    std::string_view key) {
  const MethodInfo* method = catalogue.find(spec.name);
  if (method == nullptr || std::count(key.begin(), key.end(), '.') > max_base_depth) return nullptr;
  const auto dot = key.find('.');
  for (const ParameterInfo& parameter : method->parameters) {
    if (!same_name(parameter.name, key.substr(0, dot))) continue;
    if (dot == std::string_view::npos) return &parameter;
    const auto base = GivenValues(*method, parameter, spec).base(parameter);
    return base ? find_parameter(catalogue, *base, key.substr(dot + 1)) : nullptr;
  }
  return nullptr;
}

u64 Param::hash() const {
  if (std::holds_alternative<std::monostate>(value)) return 0;
  u64 hash = hash_of_text(key);
  if (const auto* number = std::get_if<i64>(&value))
    hash = hash_combine(hash, static_cast<u64>(*number));
  if (const auto* text = std::get_if<std::string>(&value)) {
    const auto number = large_integer_in(*text);  // as it will be when it is read back
    hash = hash_combine(hash, number ? static_cast<u64>(*number) : hash_of_text(*text));
  }
  if (const auto* items = std::get_if<Strings>(&value))
    for (const std::string& item : *items) hash = hash_combine(hash, hash_of_text(item));
  return hash;
}

u64 Variant::hash() const {
  u64 sum = hash_of_text(method);
  for (const Param& param : params) sum += param.hash();
  return sum;
}

const Value* Variant::find(std::string_view key) const {
  const auto found = std::ranges::find(params, key, &Param::key);
  return found != params.end() ? &found->value : nullptr;
}

Variant Variant::base(const std::string& parameter) const {
  const std::string path = parameter + ".", name = std::get<std::string>(*find(parameter));
  Params own;
  for (const auto& [key, value] : params)
    if (key.starts_with(path)) own.push_back({key.substr(path.size()), value});
  return {name, own, own.empty() ? name : spec_from(escaped(name), own)};
}

}  // namespace loshu::host

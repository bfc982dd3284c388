#include "model/measures.hpp"

#include "support/escape.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

namespace loshu::host {

void MeasureResults::set(const std::string& name, Number value) { values[name] = std::move(value); }

void MeasureResults::set(const std::string& name, const Outcome& error) {
  values[name].reset();
  errors[name] = {error};
}

void MeasureResults::erase(std::string_view name) {
  const auto is_named = [&](const auto& result) { return result.name == name; };
  std::erase_if(values, is_named);
  std::erase_if(errors, is_named);
}

const Number* MeasureResults::value_of(std::string_view name) const {
  const auto* value = values.find(name);
  return value != nullptr && *value ? &**value : nullptr;
}

bool MeasureResults::has_fault() const {
  return std::ranges::any_of(errors, [](const auto& error) { return error.value.is_fault(); });
}

Strings MeasureResults::describe() const {
  Strings lines;
  for (const auto& [name, value] : values) {
    if (value) lines.push_back(name + ": " + value->text());
    if (const Outcome* error = errors.find(name)) lines.push_back(name + ": " + error->describe());
  }
  return lines;
}

Condition Condition::parse(std::string_view text) {
  constexpr std::string_view signs = "<=>!";
  const std::size_t start = std::min(text.find_first_of(signs), text.size());
  const std::size_t end = std::min(text.find_first_not_of(signs, start), text.size());
  const auto trimmed = [](std::string_view part) { return boost::trim_copy(std::string(part)); };
  const std::string measure = lower_case(trimmed(text.substr(0, start))),
                    relation(text.substr(start, end - start)), bound = trimmed(text.substr(end));
  if (measure.empty() || bound.empty() || bound.find_first_of(signs) != std::string::npos ||
      std::ranges::count(Strings{"<", "<=", "=", "==", "!=", ">=", ">"}, relation) == 0)
    throw Error(
        fmt::format("'{}' should be one measure, one of < <= = != >= >, and a number, as in "
                    "'rank<4' with its quotes; give two conditions separately",
                    shortened(text, 60)));
  return {measure, relation, Number::parse(bound)};
}

bool Condition::admits(const Number& value) const {
  const auto order = value <=> bound;
  if (relation[0] == '!') return std::is_neq(order);
  return relation.find(std::is_lt(order)   ? '<'
                       : std::is_gt(order) ? '>'
                                           : '=') != std::string::npos;
}

void add_measure_names(Strings& names, const Strings& more) {
  for (const std::string& name : more)
    if (std::ranges::count(names, lower_case(name)) == 0) names.push_back(lower_case(name));
}

}  // namespace loshu::host

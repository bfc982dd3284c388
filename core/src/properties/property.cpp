// What the table says about properties themselves: their names, implications and theorems.
#include "properties/table.hpp"

namespace loshu {

std::string_view name_of(Property property) { return definition_of(property).name; }
std::string_view meaning_of(Property property) { return definition_of(property).meaning; }

std::optional<Property> property_named(std::string_view name) {
  for (const Definition& row : definitions())
    if (row.name == name || (!name.empty() && std::ranges::count(row.synonyms, name) > 0))
      return row.property;
  return std::nullopt;
}

Properties Properties::all() { return from((u64{1} << definitions().size()) - 1); }

std::vector<Property> Properties::members() const {
  std::vector<Property> result;
  for_each([&](Property member) { result.push_back(member); });
  return result;
}

std::vector<std::string> Properties::names() const {
  std::vector<std::string> result;
  for (const Property property : members()) result.emplace_back(name_of(property));
  return result;
}

Properties with_implied(Properties properties) {
  for (Properties before; before != properties;) {
    before = properties;
    for (const Definition& row : definitions()) {
      const bool is_only_its_needs = row.test == nullptr && !row.needs.empty();
      if (is_only_its_needs && properties.has_all(row.needs)) properties.set(row.property, true);
      if (properties.has(row.property))
        properties = properties | row.implies | (row.needs - Properties::basic());
    }
  }
  return properties;
}

Properties with_prerequisites(Properties properties) {
  for (const Property property : with_implied(properties).members())
    properties = properties | definition_of(property).needs;
  return with_implied(properties);
}

std::optional<std::string> why_none_exists(u64 order, Properties properties) {
  if (order == 1 && !Properties::basic().has_all(properties))
    return "properties beyond the basic five need order 3 or more";
  properties = with_implied(properties | normal_magic);
  // A theorem gives way to one about a stronger property, so that it names what was asked for.
  const Definition* chosen = nullptr;
  for (const Definition& row : definitions()) {
    const auto rules_out = row.none_exists.rules_out;
    if (properties.has(row.property) && rules_out != nullptr && rules_out(order) &&
        (chosen == nullptr || with_implied({row.property}).has(chosen->property)))
      chosen = &row;
  }
  return chosen != nullptr ? std::optional<std::string>(chosen->none_exists.statement)
                           : std::nullopt;
}

}  // namespace loshu

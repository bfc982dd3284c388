// What the table says about properties themselves: their names, implications and theorems.
#include <loshu/orders.hpp>

#include "properties/table.hpp"

#include <bit>

namespace loshu {
namespace {

std::optional<std::string> why_no_rectangle_exists(u64 rows, u64 cols) {
  if (rows == 1 || cols == 1)
    return "no normal magic rectangle has a side of 1, as its lines of one cell would all be equal";
  if (rows % 2 == cols % 2) return std::nullopt;
  return fmt::format(
      "no normal magic rectangle has one odd side and one even, as each {} would have to sum to "
      "{}.5",
      cols % 2 == 1 ? "row" : "column", Wide{cols % 2 == 1 ? cols : rows} * (rows * cols + 1) / 2);
}

}  // namespace

std::string_view name_of(Property property) { return definition_of(property).name; }
std::string_view meaning_of(Property property) { return definition_of(property).meaning; }

std::optional<Property> property_named(std::string_view name) {
  for (const Definition& row : definitions())
    if (row.name == name || (!name.empty() && std::ranges::count(row.synonyms, name) > 0))
      return row.property;
  return std::nullopt;
}

Properties Properties::all() { return from((Bits{1} << definitions().size()) - 1); }

Properties Properties::of(Shape shape) {
  static const auto by_kind = [] {
    std::array<Properties, 4> sets;
    for (const Definition& row : definitions())
      for (unsigned k = 0; k < sets.size(); ++k)
        sets[k].set(row.property, (row.shapes >> k & 1) != 0);
    return sets;
  }();
  return by_kind[static_cast<unsigned>(std::countr_zero(shape.kind()))];
}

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

std::optional<std::string> why_undefined(Shape shape, Properties properties) {
  const std::vector<Property> undefined = (properties - Properties::of(shape)).members();
  if (undefined.empty()) return std::nullopt;
  const Definition& row = definition_of(undefined.front());
  return fmt::format("{} is tested only for {}", row.name, plural_for(row.shapes));
}

std::optional<std::string> why_none_exists(Shape shape, Properties properties) {
  const u64 order = shape.side();
  if (shape.is_rectangle()) return why_no_rectangle_exists(shape.layer_rows(), order);
  if (order == 1 && !Properties::basic().has_all(properties))
    return "properties beyond the basic five need order 3 or more";
  if (order == 2 && !shape.is_square())
    return fmt::format("no normal magic {} of order 2 exists", noun_for(shape.kind()));
  if (shape.kind() == LOSHU_HYPERCUBES) return std::nullopt;
  properties = with_implied(properties | normal_magic);
  const auto theorem = shape.is_square() ? &Definition::none_exists : &Definition::no_cube_exists;
  // A theorem gives way to one about a stronger property, so that it names what was asked for.
  const Definition* chosen = nullptr;
  for (const Definition& row : definitions()) {
    const auto rules_out = (row.*theorem).rules_out;
    if (properties.has(row.property) && rules_out != nullptr && rules_out(order) &&
        (chosen == nullptr || with_implied({row.property}).has(chosen->property)))
      chosen = &row;
  }
  return chosen != nullptr ? std::optional<std::string>((chosen->*theorem).statement)
                           : std::nullopt;
}

}  // namespace loshu

// All that is known of a property is one row of a table, which is in table.cpp.
#pragma once

#include "properties/conditions.hpp"
#include "properties/tests.hpp"

#include <span>

namespace loshu {

// A known result: that no square with some property exists at certain orders.
struct Theorem {
  bool (*rules_out)(u64 order) = nullptr;  // for normal magic arrays
  std::string_view statement{};
};

// One row of the table.
struct Definition {
  Property property;
  std::string_view name;
  std::string_view meaning;  // for a newcomer; with the name, it must fit in a line
  std::array<std::string_view, 3> synonyms{};  // from the literature; accepted, but never printed
  ShapeKinds shapes = LOSHU_SQUARES;           // that it is defined for
  // Prerequisites, which are tested first. They must be earlier rows, and not `distinct`, which can
  // be undecided.
  Properties needs{};
  Properties implies{};  // besides those that it needs
  u64 least_order = 3;
  bool even_order = false;
  // If null, the property holds whenever its prerequisites do. The verifier itself decides the
  // basic five.
  Counterexample (*test)(const TestContext&) = nullptr;
  // What a search must satisfy, besides the prerequisites' conditions. A property with a test and
  // no conditions cannot be searched for.
  Conditions conditions{};
  Theorem none_exists{}, no_cube_exists{};
};

// The whole table, in the order of the Property enum.
std::span<const Definition> definitions();

inline const Definition& definition_of(Property property) {
  return definitions()[static_cast<unsigned>(property)];
}

}  // namespace loshu

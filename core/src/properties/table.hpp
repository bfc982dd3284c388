// All that is known of a property is one row of a table, which is in table.cpp.
#pragma once

#include "properties/conditions.hpp"
#include "properties/subject.hpp"

#include <span>

namespace loshu {

struct Theorem {
  bool (*rules_out)(u64 order) = nullptr;  // for normal magic squares
  std::string_view statement{};
};

struct Definition {
  Property property;
  std::string_view name;
  Properties needs{};    // tested first; earlier rows, but not distinct, which can be undecided
  Properties implies{};  // besides those that it needs
  u64 least_order = 3;
  bool even_order = false;
  // With none, its needs are all there is to it. The verifier itself decides the basic five.
  Counterexample (*test)(const Subject&) = nullptr;
  // Besides those of its needs. A property with a test and no conditions cannot be searched for.
  Conditions conditions{};
  Theorem none_exists{};
};

// In the order of the enum.
std::span<const Definition> definitions();

inline const Definition& definition_of(Property property) {
  return definitions()[static_cast<unsigned>(property)];
}

}  // namespace loshu

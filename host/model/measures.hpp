// What the measures gave for one square, and conditions on that.
#pragma once

#include "model/number.hpp"
#include "model/outcome.hpp"

namespace loshu::host {

// Why a measure gave no value.
struct MeasureError : Outcome {};

void fields(MeasureError& error, auto& field) {
  fields(static_cast<Outcome&>(error), field);
  field("killed_by", error.killed_by, omitted_if_null);
}

struct MeasureResults {
  void set(const std::string& name, Number value);
  void set(const std::string& name, const Outcome& error);
  void erase(std::string_view name);

  // Whether the measure was run, even if it gave no value.
  bool has(std::string_view name) const { return values.find(name) != nullptr; }
  // Null if the measure gave none, or was not run.
  const Number* value_of(std::string_view name) const;
  // Whether some measure failed, and did not merely decline.
  bool has_fault() const;
  // A line for each measure: "rank: 3", "water: timeout: it did not finish ..."
  Strings describe() const;

  ByName<std::optional<Number>> values;  // of each that was run; unset if it has an error
  ByName<MeasureError> errors;
};

void fields(MeasureResults& results, auto& field) {
  field("measures", results.values, no_column);
  field("measure_errors", results.errors, no_column);
}

// Goes before a measure's name in a column or key, if a field has the same name.
inline constexpr std::string_view measure_prefix = "measures.";

// One --where, such as rank<4.
struct Condition {
  static Condition parse(std::string_view text);  // throws Error
  bool admits(const Number& value) const;

  std::string measure;  // in lower case
  std::string relation;
  Number bound;
};

// Adds the names that are not there yet, in lower case.
void add_measure_names(Strings& names, const Strings& more);

}  // namespace loshu::host

// What `list` finds.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// A method and, with --order, what it claims there.
struct ListedMethod {
  MethodInfo method;
  std::optional<Shape> shape{};        // set if the method covers the shape that was asked
  std::optional<Properties> claims{};  // with all that they imply, less the basic properties
};

void fields(ListedMethod& entry, auto& field) {
  field.derived("schema", other_schema);
  fields(entry.method, field);
  field("order", order_of(entry.shape));
  field("shape", entry.shape);
  field("claims", entry.claims);
}

struct ListedMeasure : MeasureInfo {};

void fields(ListedMeasure& entry, auto& field) {
  field.derived("schema", other_schema);
  fields(static_cast<MeasureInfo&>(entry), field);
}

struct PluginList {
  std::vector<ListedMethod> methods{};
  std::vector<ListedMeasure> measures{};
  std::optional<Shape> shape{};  // if one was asked about
  bool is_complete = true;       // false if a wanted plugin failed to load or to answer
};

// Lists every plugin, or just the one that is named. With --measures it leaves out the methods.
// Throws Error.
PluginList list_plugins(const FrontEnd& front_end, const std::optional<std::string>& name,
                        const Options& options);

}  // namespace loshu::host

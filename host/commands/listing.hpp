// What `list` finds.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

// A method and, with --order, what it claims there.
struct ListedMethod {
  MethodInfo method;
  std::optional<u64> order{};          // set if the method covers the order that was asked
  std::optional<Properties> claims{};  // with all that they imply, less the basic properties
};

void fields(ListedMethod& entry, auto& field) {
  field.derived("schema", other_schema);
  fields(entry.method, field);
  field("order", entry.order);
  field("claims", entry.claims);
}

struct MethodList {
  std::vector<ListedMethod> entries{};
  u64 order = 0;         // if one was asked about
  bool is_whole = true;  // false if a wanted method failed to load or to answer
};

// Lists every method, or just the one that is named. Throws Error.
MethodList list_methods(const FrontEnd& front_end, const std::optional<std::string>& name,
                        const Options& options);

}  // namespace loshu::host

// What `list` finds.
#pragma once

#include "commands/options.hpp"

namespace loshu::host {

struct Listed {
  MethodInfo method;
  std::optional<u64> order{};          // that was asked about, if the method covers it
  std::optional<Properties> claims{};  // there, with all that they imply beyond the basic five
};

void fields(Listed& entry, auto& field) {
  field.derived("schema", schema_version);
  fields(entry.method, field);
  field("order", entry.order);
  field("claims", entry.claims);
}

struct MethodList {
  std::vector<Listed> entries{};
  u64 order = 0;         // if one was asked about
  bool is_whole = true;  // no method that was wanted failed to load or to answer
};

// All of them, or the one that is named. Throws Error.
MethodList list_methods(const FrontEnd& front_end, const std::optional<std::string>& name,
                        const Options& options);

}  // namespace loshu::host

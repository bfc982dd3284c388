// What changed between two runs.
#pragma once

#include "model/record.hpp"
#include "support/front_end.hpp"

namespace loshu::host {

// One difference in one job.
struct Change {
  enum class Kind { missing, added, status, digest, properties, measure, speed };
  using State = std::variant<std::monostate, Status, std::string, Properties, double, Number>;

  Job job;
  Kind kind;
  State before, after;
  std::string message;

  bool is_regression() const { return kind != Kind::added && kind != Kind::speed; }
};

std::string name_of(Change::Kind kind);

void fields(Change& change, auto& field) {
  fields(change.job, field);
  field("change", change.kind);
  field("old", change.before);
  field("new", change.after);
  field("message", change.message);
}

// Compares two results folders or files of records. Returns how many jobs the first has. Throws
// Error.
u64 find_changes(const fs::path& before, const fs::path& after, const FrontEnd& front_end,
                 const std::function<void(Change)>& on_change);

}  // namespace loshu::host

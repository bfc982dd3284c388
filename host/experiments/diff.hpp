// What changed between two runs.
#pragma once

#include "model/record.hpp"

namespace loshu::host {

struct Change {
  enum class Kind { missing, added, status, digest, properties, speed };
  using State = std::variant<std::monostate, Status, std::string, Properties, double>;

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

std::vector<Change> changes_between(const std::vector<Record>& before,
                                    const std::vector<Record>& after);

}  // namespace loshu::host

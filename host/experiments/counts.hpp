// A count of squares, as it is printed and stored. These throw Error.
#pragma once

#include "experiments/folder.hpp"

namespace loshu::host {

struct Count {
  // Up to rotation and reflection. A square of distinct values has eight aspects, but for order 1.
  // A shard may hold only some of them, so it has no such number.
  std::optional<u64> classes() const;

  u64 order = 0;
  Properties required{};
  std::optional<u64> squares{};  // unset until it is finished
  std::optional<std::string> shard{};
  std::string version{loshu_version};
};

void fields(Count& count, auto& field) {
  field.derived("schema", schema_version);
  field("order", count.order);
  field("require", count.required);
  field.derived("classes", count.classes());
  field("squares", count.squares);
  field("shard", count.shard);
  field("loshu_version", count.version);
}

// Marks the folder as unfinished, and returns nothing. Or returns the count that is to be resumed,
// if that is finished.
std::optional<Count> begin_count(const fs::path& folder, const Count& wanted, IfPresent if_present);
void store_count(const fs::path& folder, const Count& count);

// Each folder is a shard's, or holds shards' folders.
bool holds_counts(const Words& folders);
Count merge_counts(const Words& folders, const fs::path& into, bool overwrite);

}  // namespace loshu::host

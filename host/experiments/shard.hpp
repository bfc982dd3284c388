// Dividing a plan among machines. Every shard computes the same division, so none need talk.
#pragma once

#include "config/plan.hpp"
#include "support/files.hpp"

namespace loshu::host {

struct Shard {
  u64 index = 1, count = 1;  // index counts from 1
  std::string text() const;  // "K/N"
  std::string folder_name() const;
};

// "K/N", or "auto" to ask the scheduler's environment. Throws Error.
Shard parse_shard(std::string_view text);

// Those in a folder that have the name of a shard.
std::set<fs::path> shard_folders_in(const fs::path& folder);

// Those in each of these, or where it has none, the folder itself. Throws Error.
std::vector<fs::path> shard_folders_among(const Words& folders);

// Of the shards of one run, each with its folder. Throws Error.
void refuse_missing_or_repeated(const std::vector<std::pair<std::string, Shard>>& shards);

// The methods that are compared at one order. They run together, or their times would not compare.
struct Group {
  const Experiment* experiment;
  u64 order, jobs;
};

// In plan order.
std::vector<Group> groups_of(const Plan& plan, Shard shard = {});

}  // namespace loshu::host

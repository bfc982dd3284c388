// Dividing a plan among machines. Every shard computes the same division, so they need not talk to
// each other.
#pragma once

#include <loshu/search.hpp>

#include "config/plan.hpp"
#include "support/files.hpp"

namespace loshu::host {

std::string format_shard(Shard shard);  // "K/N"
std::string folder_name(Shard shard);   // "shard-K-of-N"

// "K/N", or "auto" to ask Slurm or MPI. Throws Error.
Shard parse_shard(std::string_view text);

// The subfolders whose names start with "shard-".
std::set<fs::path> shard_folders_in(const fs::path& folder);

// The shard subfolders of each folder, or the folder itself if it has none. Throws Error.
std::vector<fs::path> shard_folders_among(const Strings& folders);

// Throws Error unless each shard of the run is there once. Each comes with its folder, for
// messages.
void refuse_missing_or_repeated(const std::vector<std::pair<std::string, Shard>>& shards);

// The jobs of one experiment, at one shape, that fall to a shard.
struct ShapeGroup {
  void for_each_job(const std::function<void(Job&&)>& visit) const;

  const Experiment* experiment;
  Shape shape;
  u64 jobs;
  // Job k of the shape is in slice k % has_slice.size(). This says which slices are the shard's. It
  // is empty if the run is not divided.
  std::vector<bool> has_slice{};
};

// The groups that fall to this shard, in plan order. Jobs that are raced stay on one machine, or
// their times would not compare. With `splits_orders` false, all the jobs of any order do.
std::vector<ShapeGroup> groups_of(const Plan& plan, Shard shard = {}, bool splits_orders = true);

}  // namespace loshu::host

#include "results/shard.hpp"

#include "model/hash.hpp"
#include "model/values.hpp"
#include "results/launcher.hpp"

#include <fmt/format.h>

namespace loshu::host {

std::string format_shard(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

std::string folder_name(Shard shard) {
  return fmt::format("shard-{}-of-{}", shard.index, shard.count);
}

std::set<fs::path> shard_folders_in(const fs::path& folder) {
  std::set<fs::path> paths;
  if (!fs::is_directory(folder)) return paths;
  for (const auto& entry : fs::directory_iterator(folder))
    if (entry.is_directory() && entry.path().filename().string().starts_with("shard-"))
      paths.insert(entry.path());
  return paths;
}

std::vector<fs::path> shard_folders_among(const Strings& folders) {
  std::vector<fs::path> all;
  for (const std::string& folder : folders) {
    if (!fs::is_directory(folder)) throw Error(fmt::format("there is no folder {}", folder));
    std::set<fs::path> paths = shard_folders_in(folder);
    if (paths.empty()) paths.insert(folder);
    all.insert(all.end(), paths.begin(), paths.end());
  }
  return all;
}

void refuse_missing_or_repeated(const std::vector<std::pair<std::string, Shard>>& shards) {
  const u64 count = shards.front().second.count;
  std::map<u64, std::string> paths;
  for (const auto& [path, shard] : shards) {
    if (const auto [earlier, added] = paths.emplace(shard.index, path); !added)
      throw Error(fmt::format("shard {}/{} is repeated: {} and {}", shard.index, count,
                              earlier->second, path));
  }
  Strings missing;
  for (u64 index = 1; index <= count && missing.size() < 10; ++index)
    if (!paths.contains(index)) missing.push_back(format_shard({index, count}));
  if (missing.empty()) return;
  throw Error(fmt::format("{} of {} shards missing: {}; run each again, as with --shard {}",
                          count - paths.size(), count, join_in_prose(missing), missing.front()));
}

Shard parse_shard(std::string_view text) {
  Shard shard;
  if (lower_case(text) == "auto") {
    shard = shard_from_launcher();
  } else {
    const Strings parts = split(text, '/');
    if (parts.size() != 2) throw Error(fmt::format("'{}' should be K/N, as in 1/4, or auto", text));
    shard = {parse_integer<u64>(parts[0], 1, max_jobs), parse_integer<u64>(parts[1], 1, max_jobs)};
  }
  if (shard.index > shard.count || shard.count > max_jobs)
    throw Error(
        fmt::format("there is no shard {} of {}; K runs from 1 to N", shard.index, shard.count));
  return shard;
}

void ShapeGroup::for_each_job(const std::function<void(Job&&)>& visit) const {
  if (has_slice.empty()) return experiment->for_each_job(shape, visit);
  u64 index = 0;
  experiment->for_each_job(shape, [&](Job&& job) {
    if (has_slice[index++ % has_slice.size()]) visit(std::move(job));
  });
}

// The heaviest slice goes to the lightest shard, again and again. Whole numbers and stable ties
// make the result the same everywhere.
std::vector<ShapeGroup> groups_of(const Plan& plan, Shard shard, bool splits_orders) {
  std::vector<ShapeGroup> groups;
  for (const Experiment& experiment : plan.experiments)
    for (const Shape shape : experiment.shapes)
      groups.push_back({&experiment, shape, experiment.jobs_at(shape)});
  if (shard.count == 1) return groups;

  struct Slice {
    Wide weight;
    ShapeGroup* group;
    u64 index, jobs;
  };
  std::vector<Slice> slices;
  for (ShapeGroup& group : groups) {
    const u64 jobs = std::exchange(group.jobs, 0), repeats = group.experiment->settings.repeats;
    const u64 count = splits_orders && repeats == 1 ? std::clamp<u64>(jobs, 1, shard.count) : 1;
    group.has_slice.resize(count);
    for (u64 k = 0; k < count; ++k) {
      // Each shape starts at another slice, so that no shard always gets the slowest method.
      const u64 index = (k + hash_combine(0, hash_of(group.shape)) % count) % count;
      const u64 size = jobs / count + (index < jobs % count ? 1 : 0);
      slices.push_back({Wide{group.shape.cell_count()} * size * repeats, &group, index, size});
    }
  }
  std::ranges::stable_sort(slices, std::greater(), &Slice::weight);
  std::set<std::pair<Wide, u64>> loads;
  for (u64 index = 1; index <= shard.count; ++index) loads.emplace(0, index);
  for (const Slice& slice : slices) {
    const auto [load, index] = loads.extract(loads.begin()).value();
    loads.emplace(load + slice.weight, index);
    if (index != shard.index) continue;
    slice.group->has_slice[slice.index] = true;
    slice.group->jobs += slice.jobs;
  }
  std::erase_if(groups, [](const ShapeGroup& group) { return group.jobs == 0; });
  return groups;
}

}  // namespace loshu::host

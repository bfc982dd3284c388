#include "results/shard.hpp"

#include "model/values.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

std::optional<u64> variable(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr) return std::nullopt;
  return with_context(name, [&] { return parse_integer<u64>(text, 0, 0xffff'ffff); });
}

std::optional<Shard> array_task() {
  const auto id = variable("SLURM_ARRAY_TASK_ID");
  if (!id) return std::nullopt;
  const u64 first = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  const u64 step = std::max<u64>(variable("SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  const auto last = variable("SLURM_ARRAY_TASK_MAX"),
             stated_count = variable("SLURM_ARRAY_TASK_COUNT");
  const u64 count = last ? (*last - first) / step + 1 : stated_count.value_or(0);
  if (count != stated_count.value_or(count) || *id < first || (*id - first) / step >= count)
    throw Error("the Slurm array is not one even range; use one such as --array=1-8, or give K/N");
  return Shard{(*id - first) / step + 1, count};
}

std::optional<Shard> rank(const char* index_name, std::initializer_list<const char*> count_names) {
  const auto index = variable(index_name);
  for (const char* name : count_names)
    if (const auto count = variable(name); index && count) return Shard{*index + 1, *count};
  return std::nullopt;
}

// A batch script is told that it is task 0 of all those booked, though it is the only process.
std::optional<Shard> slurm_task() {
  const auto task = rank("SLURM_PROCID", {"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"});
  constexpr u64 first_special_step = 0xffff'fff0;  // such as the batch script's own
  const bool is_step = variable("SLURM_STEP_NUM_TASKS") ||
                       variable("SLURM_STEP_ID").value_or(first_special_step) < first_special_step;
  return variable("SLURM_PROCID") == 0 && !is_step ? Shard{} : task;
}

Shard from_scheduler() {
  const auto task = array_task();
  auto process = rank("OMPI_COMM_WORLD_RANK", {"OMPI_COMM_WORLD_SIZE"});
  if (!process) process = rank("PMI_RANK", {"PMI_SIZE"});
  if (!process) process = slurm_task();
  if (!task && !process)
    throw Error("no Slurm job array, srun or mpirun is in the environment; give K/N, as in 1/4");
  const Shard outer = task.value_or(Shard{}), inner = process.value_or(Shard{});
  return {(outer.index - 1) * inner.count + inner.index, outer.count * inner.count};
}

}  // namespace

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
    if (!paths.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
  if (missing.empty()) return;
  throw Error(fmt::format("{} of {} shards missing: {}; run each again, as with --shard {}",
                          count - paths.size(), count, join_in_prose(missing), missing.front()));
}

Shard parse_shard(std::string_view text) {
  Shard shard;
  if (lower_case(text) == "auto") {
    shard = from_scheduler();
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

// The heaviest group goes to the lightest shard, again and again. Whole numbers and stable ties
// make the result the same everywhere.
std::vector<OrderGroup> groups_of(const Plan& plan, Shard shard) {
  std::vector<OrderGroup> groups;
  for (const Experiment& experiment : plan.experiments)
    for (const u64 order : experiment.orders)
      groups.push_back({&experiment, order, experiment.jobs_at(order)});
  if (shard.count == 1) return groups;

  std::multimap<Wide, OrderGroup*, std::greater<>> by_weight;
  for (OrderGroup& group : groups) {
    const auto& [experiment, order, jobs] = group;
    by_weight.emplace(Wide{order} * order * jobs * experiment->settings.repeats, &group);
  }
  std::set<std::pair<Wide, u64>> loads;
  for (u64 index = 1; index <= shard.count; ++index) loads.emplace(0, index);
  for (const auto& [weight, group] : by_weight) {
    const auto [load, index] = loads.extract(loads.begin()).value();
    loads.emplace(load + weight, index);
    if (index != shard.index) group->experiment = nullptr;
  }
  std::erase_if(groups, [](const OrderGroup& group) { return group.experiment == nullptr; });
  return groups;
}

}  // namespace loshu::host

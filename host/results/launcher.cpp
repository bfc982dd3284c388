#include "results/launcher.hpp"

#include "model/values.hpp"
#include "support/errors.hpp"
#include "support/processes.hpp"

#include <fmt/format.h>

#include <fstream>

namespace loshu::host {
namespace {

std::string env_text(const char* name) { return or_empty(std::getenv(name)); }

std::optional<u64> env_number(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr) return std::nullopt;
  return with_context(name, [&] { return parse_integer<u64>(text, 0, 0xffff'ffff); });
}

std::optional<Shard> array_task() {
  const auto id = env_number("SLURM_ARRAY_TASK_ID");
  if (!id) return std::nullopt;
  const u64 first = env_number("SLURM_ARRAY_TASK_MIN").value_or(0);
  const u64 step = std::max<u64>(env_number("SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  const auto last = env_number("SLURM_ARRAY_TASK_MAX"),
             stated_count = env_number("SLURM_ARRAY_TASK_COUNT");
  const u64 count = last ? (*last - first) / step + 1 : stated_count.value_or(0);
  if (count != stated_count.value_or(count) || *id < first || (*id - first) / step >= count)
    throw Error("the Slurm array is not one even range; use one such as --array=1-8, or give K/N");
  return Shard{(*id - first) / step + 1, count};
}

std::optional<Shard> shard_from_rank(const char* index_name,
                                     std::initializer_list<const char*> count_names) {
  const auto index = env_number(index_name);
  for (const char* name : count_names)
    if (const auto count = env_number(name); index && count) return Shard{*index + 1, *count};
  return std::nullopt;
}

// Slurm's daemon for a step has a title such as "slurmstepd: [12.batch]".
bool daemon_says_batch() {
  const pid_t task = std::atoi(env_text("SLURM_TASK_PID").c_str());
  std::string title;
  std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", look_up_process(task).parent)), title);
  return title.find(".batch]") != std::string::npos;
}

// Whether srun started this task. If not it is a batch script, which is told that it is task 0 of
// all those booked. sbatch also passes on the variables of any step that it was called from, so
// those alone prove nothing.
bool is_started_by_srun() {
  const std::string step = env_text("SLURM_STEP_ID");
  if (step.empty() && !env_number("SLURM_STEP_NUM_TASKS")) return false;
  // The batch script's own step is -5, which some versions of Slurm write as unsigned.
  if (step.starts_with('-') || env_number("SLURM_STEP_ID") >= 0xffff'fff0) return false;
  // SLURM_GTIDS lists this node's tasks, and is never inherited. If it lists only task 0 while the
  // step claims more here, as in "4(x2),3", then the step's variables were inherited.
  const u64 stated = std::strtoull(env_text("SLURM_STEP_TASKS_PER_NODE").c_str(), nullptr, 10);
  return !(stated > 1 && env_text("SLURM_GTIDS") == "0") && !daemon_says_batch();
}

std::optional<Shard> slurm_task() {
  if (env_number("SLURM_PROCID") == 0 && !is_started_by_srun()) return Shard{};
  return shard_from_rank("SLURM_PROCID", {"SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"});
}

// srun can set PMI_RANK and PMI_SIZE too. A batch script may inherit those, so they are ignored.
std::optional<Shard> mpich_rank() {
  const bool is_from_srun = env_number("SLURM_PROCID") && !env_text("PMI_JOBID").empty() &&
                            !env_number("MPI_LOCALRANKID");
  return is_from_srun ? std::nullopt : shard_from_rank("PMI_RANK", {"PMI_SIZE"});
}

}  // namespace

Shard shard_from_launcher() {
  const auto task = array_task();
  auto process = shard_from_rank("OMPI_COMM_WORLD_RANK", {"OMPI_COMM_WORLD_SIZE"});
  if (!process) process = mpich_rank();
  if (!process) process = slurm_task();
  if (!task && !process)
    throw Error("no Slurm job array, srun or mpirun is in the environment; give K/N, as in 1/4");
  const Shard outer = task.value_or(Shard{}), inner = process.value_or(Shard{});
  return {(outer.index - 1) * inner.count + inner.index, outer.count * inner.count};
}

}  // namespace loshu::host

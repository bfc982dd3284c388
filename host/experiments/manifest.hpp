// What was run, with what, and where: manifest.json.
#pragma once

#include "experiments/shard.hpp"
#include "worker/workers.hpp"

namespace loshu::host {

inline constexpr const char* manifest_name = "manifest.json";

struct Machine {
  std::string cpu, simd;
  u64 threads = 0;
  bool operator==(const Machine&) const = default;
};

struct Manifest {
  Plan plan;
  std::optional<Shard> shard{};
  std::string version{}, started{};
  std::vector<Machine> machines{};  // one, or after a merge each that differs
  std::vector<PluginFile> plugins{};

  // Sets all but the plan and the shard, for a run that starts here and now.
  void describe_this_run(Workers& workers);
  static Manifest read(const fs::path& folder);
  void write(const fs::path& folder) const;

  // Equal for the shards of one run. Paths and resources may differ between their machines.
  std::string run_key() const;
  std::vector<Group> groups() const { return groups_of(plan, shard.value_or(Shard{})); }
  void for_each_job(const std::function<void(Job)>& visit) const;
  // "AMD EPYC, 2 cores, AVX2"
  std::string describe_machines() const;
};

}  // namespace loshu::host

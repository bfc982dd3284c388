// What was run, with what, and where: manifest.json.
#pragma once

#include "experiments/shard.hpp"
#include "worker/workers.hpp"

namespace loshu::host {

inline constexpr const char* manifest_name = "manifest.json";
inline constexpr const char* count_name = "count.json";  // in its place, in the folder of a count

struct Machine {
  std::string cpu, simd;
  u64 threads = 0;
  bool operator==(const Machine&) const = default;
};

struct Origin {
  static Origin here_and_now(Workers& workers);
  // "AMD EPYC, 2 cores, AVX2"
  std::string describe_machines() const;

  std::string version{}, started{};
  std::vector<Machine> machines{};  // one, or after a merge each that differs
  std::vector<PluginFile> plugins{};
};

struct Manifest {
  Plan plan;
  std::optional<Shard> shard{};
  Origin origin{};

  static Manifest read(const fs::path& folder);
  void write(const fs::path& folder) const;

  // Equal for the shards of one run. Paths and resources may differ between their machines. Release
  // 1.0 stored every variant of a sweep, so it takes the slower key to match one of its manifests.
  std::string run_key() const;
  std::string run_key_by_jobs() const;

  // These are of its shard.
  std::vector<Group> groups() const { return groups_of(plan, shard.value_or(Shard{})); }
  u64 job_count() const;
  void for_each_job(const std::function<void(Job&&)>& visit) const;
};

}  // namespace loshu::host

// What was run, with what, and where: manifest.json.
#pragma once

#include "results/shard.hpp"

namespace loshu::host {

inline constexpr const char* manifest_name = "manifest.json";
inline constexpr const char* count_name = "count.json";  // the folder of a count has this instead

struct Machine {
  static Machine this_one();
  bool operator==(const Machine&) const = default;

  std::string cpu;
  std::string simd;  // the instruction set that the verifier used
  u64 threads = 0;   // how many cores loshu could use
};

// Where and when a run took place, and with which builds of loshu and its plugins.
struct Provenance {
  // "AMD EPYC, 2 cores, AVX2"
  std::string describe_machines() const;

  std::string version{}, started{};
  std::vector<Machine> machines{};  // one, or after a merge each that differs
  std::vector<PluginFile> plugins{};
};

struct Manifest {
  Plan plan;
  std::optional<Shard> shard{};  // unset if the run has the whole plan
  Provenance provenance{};
  bool splits_orders = true;  // whether the jobs of one order may fall to different shards

  // These throw Error.
  static Manifest read(const fs::path& folder);
  void write(const fs::path& folder) const;

  // A text that is equal for the shards of one run. Paths, threads and limits may differ.
  std::string run_key() const;

  // These cover only the jobs of its shard.
  std::vector<ShapeGroup> groups() const {
    return groups_of(plan, shard.value_or(Shard{}), splits_orders);
  }
  u64 job_count() const;
  void for_each_job(const std::function<void(Job&&)>& visit) const;
};

}  // namespace loshu::host

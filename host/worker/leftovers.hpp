// What plugins have left in a worker once their requests are over. It may be a cache or a pool of
// threads, which is worth keeping; or a leak, for which a later job must not pay.
#pragma once

#include <loshu/tile.hpp>

#include <sys/types.h>

#include <tuple>
#include <vector>

namespace loshu::host {

// In all idle workers together.
constexpr u64 most_bytes_kept(u64 memory_limit) { return memory_limit / 8; }

struct Leftovers {
  // All that this process holds, beyond what it did at `start`.
  static Leftovers since(const Leftovers& start);

  bool can_run() const { return threads > 0 || !processes.empty(); }
  u64 count() const { return threads + descriptors + processes.size(); }
  // A pool is made once, and a leak goes on.
  bool grew_again_from(const Leftovers& before) const {
    return before.count() > 0 && count() > before.count();
  }

  u64 bytes = 0, threads = 0, descriptors = 0;
  std::vector<pid_t> processes{};
  bool is_worn = false;  // it has used over an eighth of the time that `ulimit -t` allows it
  bool has_run_programs = false;
  auto members() {
    return std::tie(bytes, threads, descriptors, processes, is_worn, has_run_programs);
  }
};

// Leftovers take longer to measure than a small job takes to run. They cannot have grown while
// these stay the same, as new memory, a thread or a process each causes a page fault.
struct Footprint {
  static Footprint now();
  bool operator==(const Footprint&) const = default;

  u64 page_faults = 0, first_free_descriptor = 0;
  bool is_worn = false;
};

}  // namespace loshu::host

// What plugins have left in a worker once their requests are over. It may be a cache or a pool of
// threads, which is worth keeping; or a leak, for which a later job must not pay.
#pragma once

#include <loshu/tile.hpp>

#include <sys/types.h>

#include <tuple>
#include <vector>

namespace loshu::host {

struct Leftovers {
  // All that this process holds, beyond what it did at `start`.
  static Leftovers since(const Leftovers& start);

  bool can_run() const { return threads > 0 || !processes.empty(); }
  // A pool is made once, and a leak goes on.
  bool grew_again_from(const Leftovers& before) const;

  u64 bytes = 0, threads = 0, descriptors = 0;
  std::vector<pid_t> processes{};
  bool is_worn = false;  // it has used over an eighth of the time that `ulimit -t` allows it
  auto members() { return std::tie(bytes, threads, descriptors, processes, is_worn); }
};

}  // namespace loshu::host

#include "worker/leftovers.hpp"

#include "support/processes.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>

namespace loshu::host {
namespace {

bool has_used_much_time() {
  static const rlim_t allowed = [] {
    rlimit seconds{};
    getrlimit(RLIMIT_CPU, &seconds);
    return seconds.rlim_cur;
  }();
  return allowed != RLIM_INFINITY && static_cast<u64>(8 * std::clock() / CLOCKS_PER_SEC) >= allowed;
}

}  // namespace

Leftovers Leftovers::since(const Leftovers& start) {
  const int first_free = dup(STDIN_FILENO);
  close(first_free);
  const auto beyond = [](u64 now, u64 before) { return now - std::min(now, before); };
  Leftovers left{beyond(memory_of(getpid()).not_from_files, start.bytes),
                 beyond(own_thread_count(), start.threads),
                 beyond(static_cast<unsigned>(first_free), start.descriptors)};
  for (const Process& process : own_descendants()) left.processes.push_back(process.pid);
  left.is_worn = has_used_much_time();
  return left;
}

bool Leftovers::grew_again_from(const Leftovers& before) const {
  const auto count = [](const Leftovers& left) {
    return left.threads + left.descriptors + left.processes.size();
  };
  return count(before) > 0 && count(*this) > count(before);
}

}  // namespace loshu::host

#include "worker/leftovers.hpp"

#include "support/processes.hpp"

#include <unistd.h>

namespace loshu::host {

Leftovers Leftovers::since(const Leftovers& start) {
  const int first_free = dup(STDIN_FILENO);
  close(first_free);
  const auto beyond = [](u64 now, u64 before) { return now - std::min(now, before); };
  Leftovers left{beyond(memory_of(getpid()).not_from_files, start.bytes),
                 beyond(own_thread_count(), start.threads),
                 beyond(static_cast<unsigned>(first_free), start.descriptors)};
  for (const Process& process : own_descendants()) left.processes.push_back(process.pid);
  return left;
}

bool Leftovers::grew_again_from(const Leftovers& before) const {
  const auto count = [](const Leftovers& left) {
    return left.threads + left.descriptors + left.processes.size();
  };
  return count(before) > 0 && count(*this) > count(before);
}

}  // namespace loshu::host

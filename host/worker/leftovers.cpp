#include "worker/leftovers.hpp"

#include "loader/interpreters.hpp"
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

Footprint Footprint::now() {
  const int first_free = dup(STDIN_FILENO);
  close(first_free);
  return {own_page_faults(), static_cast<unsigned>(first_free), has_used_much_time()};
}

Leftovers Leftovers::since(const Leftovers& start) {
  const Footprint footprint = Footprint::now();
  const auto beyond = [](u64 now, u64 before) { return now - std::min(now, before); };
  Leftovers left{beyond(memory_of(getpid()).not_from_files, start.bytes),
                 beyond(own_thread_count(), start.threads),
                 beyond(footprint.first_free_descriptor, start.descriptors)};
  for (const Process& process : own_descendants()) left.processes.push_back(process.pid);
  const std::vector<pid_t> own = interpreters();
  for (const pid_t interpreter : own) left.bytes += memory_of(interpreter).not_from_files;
  left.is_worn = footprint.is_worn;
  rusage ended_children{};
  getrusage(RUSAGE_CHILDREN, &ended_children);
  left.has_run_programs = ended_children.ru_maxrss > 0 || left.processes.size() > own.size();
  return left;
}

}  // namespace loshu::host

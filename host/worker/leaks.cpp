#include "worker/leaks.hpp"

#include "loader/interpreters.hpp"
#include "support/processes.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <thread>
#include <utility>

namespace loshu::host {
namespace {

u64 first_free_descriptor() {
  const int descriptor = dup(STDIN_FILENO);
  close(descriptor);
  return static_cast<unsigned>(descriptor);  // huge if none is free
}

}  // namespace

LeakDetector::LeakDetector()
    : threads_(own_thread_count()), first_free_descriptor_(first_free_descriptor()) {}

bool LeakDetector::has_leaked() {
  const u64 interpreter_count = interpreters().size();
  if (first_free_descriptor() > first_free_descriptor_ + interpreter_count) return true;
  // The other checks are slower than a small job, but a new thread or process causes a page fault.
  const u64 page_faults = own_page_faults();
  if (std::exchange(page_faults_, page_faults) == page_faults) return false;
  // A thread that was just joined may be listed a moment longer.
  if (own_thread_count() > threads_) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  return own_thread_count() > threads_ || own_descendants().size() > interpreter_count;
}

bool is_near_cpu_limit() {
  static const rlim_t limit = [] {
    rlimit seconds{};
    getrlimit(RLIMIT_CPU, &seconds);
    return seconds.rlim_cur;
  }();
  return limit != RLIM_INFINITY && static_cast<u64>(8 * std::clock() / CLOCKS_PER_SEC) >= limit;
}

bool has_run_programs() {
  rusage ended_children{};
  getrusage(RUSAGE_CHILDREN, &ended_children);
  return ended_children.ru_maxrss > 0;
}

}  // namespace loshu::host

#include "worker/leaks.hpp"

#include "loader/interpreters.hpp"
#include "support/processes.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <thread>

namespace loshu::host {
namespace {

// A new file gets the lowest free number, so a leak shows among the first few. Listing
// /proc/self/fd would take longer than a small job.
u64 count_open_descriptors() {
  static const auto count = static_cast<int>(std::min(sysconf(_SC_OPEN_MAX), 32L));
  std::array<pollfd, 32> descriptors{};
  for (int number = 0; number < count; ++number) descriptors.at(number).fd = number;
  poll(descriptors.data(), static_cast<nfds_t>(count), 0);
  return static_cast<u64>(count - std::ranges::count(descriptors, POLLNVAL, &pollfd::revents));
}

}  // namespace

LeakDetector::LeakDetector()
    : threads_at_start_(own_thread_count()), descriptors_at_start_(count_open_descriptors()) {}

u64 LeakDetector::count_leaks() {
  const auto excess = [](u64 count, u64 allowed) { return count - std::min(count, allowed); };
  const u64 interpreter_count = interpreters().size();
  // Counting threads and child processes takes longer than a small job does. Starting either causes
  // a page fault, so they are counted only after one.
  if (const u64 page_faults = own_page_faults(); page_faults != page_faults_) {
    page_faults_ = page_faults;
    // A thread that was just joined may be listed a moment longer.
    if (own_thread_count() > threads_at_start_ + extra_threads_)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    extra_threads_ = excess(own_thread_count(), threads_at_start_);
    const auto children = std::ranges::count(own_descendants(), getpid(), &Process::parent);
    extra_children_ = excess(static_cast<u64>(children), interpreter_count);
  }
  return extra_threads_ + extra_children_ +
         excess(count_open_descriptors(), descriptors_at_start_ + interpreter_count);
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

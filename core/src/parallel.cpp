#include "parallel.hpp"

#include "cgroups.hpp"

#include <sched.h>

#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace loshu {
namespace {

thread_local const std::function<void()>* interrupt_check = nullptr;

}  // namespace

Interruptible::Interruptible(const std::function<void()>& check) : outer_(interrupt_check) {
  if (check) interrupt_check = &check;
}

Interruptible::~Interruptible() { interrupt_check = outer_; }

void check_interrupt() {
  if (interrupt_check != nullptr) (*interrupt_check)();
}

unsigned available_threads() {
  static const unsigned count = [] {
    cpu_set_t allowed;
    const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    const unsigned cores =
        known ? static_cast<unsigned>(CPU_COUNT(&allowed)) : std::thread::hardware_concurrency();
    return static_cast<unsigned>(std::min<u64>(cores, cgroup_cpu_quota().value_or(cores)));
  }();
  return count;
}

unsigned threads_or_all(unsigned threads) { return threads > 0 ? threads : available_threads(); }

bool all_tasks(u64 count, unsigned threads, const std::function<bool(u64, unsigned)>& task) {
  std::atomic<u64> next = 0;
  std::atomic<bool> all = true;
  const auto run_thread = [&](unsigned thread_index) {
    try {
      for (u64 index = next++; index < count && all; index = next++) {
        if (index > 0) check_interrupt();
        if (!task(index, thread_index)) all = false;
      }
    } catch (...) {
      all = false;
      throw;
    }
  };

  std::vector<std::future<void>> others;
  try {
    for (unsigned thread_index = 1; thread_index < std::min<u64>(count, threads); ++thread_index)
      others.push_back(std::async(std::launch::async, run_thread, thread_index));
  } catch (const std::system_error&) {
    // The system allows no more threads, so those that there are do all the tasks.
  }
  run_thread(0);
  for (auto& other : others) other.get();
  return all;
}

}  // namespace loshu

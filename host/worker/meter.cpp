#include "worker/meter.hpp"

#include "loader/interpreters.hpp"
#include "support/processes.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace loshu::host {

std::atomic<Clock::duration>& time_suspended() {
  using Shared = std::atomic<Clock::duration>;
  static void* const page =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::bad_alloc();
  return *static_cast<Shared*>(page);
}

// It reads again if the workers were paused between the two reads.
Clock::time_point work_time() {
  for (const auto& suspended = time_suspended();;) {
    const Clock::duration before = suspended;
    if (const auto now = Clock::now(); suspended.load() == before) return now - before;
  }
}

void ThrottledProgress::report(double passes) {
  const auto now = work_time();
  auto due = next_.load();
  if (now >= due && next_.compare_exchange_strong(due, now + interval)) on_progress_({passes});
}

void MeteredSquare::fill(Tile tile) const {
  static std::atomic<std::size_t> threads_seen = 0;
  thread_local const std::size_t thread = threads_seen++;

  const auto start = work_time();
  square_.fill(tile);
  const auto end = work_time();
  Counters& mine = counters_[thread % counters_.size()];
  mine.ticks.fetch_add((end - start).count(), std::memory_order_relaxed);
  mine.cells.fetch_add(tile.rows * tile.cols, std::memory_order_relaxed);
  if (progress_.is_due(end)) progress_.report(passes());
}

double MeteredSquare::seconds() const {
  Clock::duration total{};
  for (const Counters& counters : counters_) total += Clock::duration(counters.ticks);
  return std::chrono::duration<double>(total).count();
}

double MeteredSquare::passes() const {
  u64 cells = 0;
  for (const Counters& counters : counters_) cells += counters.cells;
  return static_cast<double>(cells) / static_cast<double>(cell_count());
}

void PeakMemory::reset() const {
  if (!is_stable_) reset_peak_memory(getpid());
  for (const pid_t interpreter : interpreters()) reset_peak_memory(interpreter);
}

u64 PeakMemory::read() {
  const u64 page_faults = own_page_faults();
  const bool was_stable = is_stable_;
  is_stable_ = page_faults == page_faults_;
  page_faults_ = page_faults;
  if (!was_stable || !is_stable_) bytes_ = peak_memory_of(getpid());
  u64 total = bytes_;
  for (const pid_t interpreter : interpreters()) total += peak_memory_of(interpreter);
  return total;
}

}  // namespace loshu::host

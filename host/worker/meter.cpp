#include "worker/meter.hpp"

#include "support/files.hpp"

#include <fstream>

namespace loshu::host {

void ThrottledProgress::report(double passes) {
  const auto now = Clock::now();
  auto due = next_.load();
  if (now >= due && next_.compare_exchange_strong(due, now + interval)) on_progress_({passes});
}

void Metered::fill(Tile tile) const {
  static std::atomic<std::size_t> threads_seen = 0;
  thread_local const std::size_t thread = threads_seen++;

  const auto start = Clock::now();
  square_.fill(tile);
  const auto end = Clock::now();
  Counters& mine = counters_[thread % counters_.size()];
  mine.ticks.fetch_add((end - start).count(), std::memory_order_relaxed);
  mine.cells.fetch_add(tile.rows * tile.cols, std::memory_order_relaxed);
  if (progress_.is_due(end)) progress_.report(passes());
}

double Metered::seconds() const {
  Clock::duration total{};
  for (const Counters& counters : counters_) total += Clock::duration(counters.ticks);
  return std::chrono::duration<double>(total).count();
}

double Metered::passes() const {
  u64 cells = 0;
  for (const Counters& counters : counters_) cells += counters.cells;
  return static_cast<double>(cells) / static_cast<double>(cell_count());
}

void reset_peak_memory() { std::ofstream("/proc/self/clear_refs") << '5'; }

// getrusage would also count the process that started this one.
u64 peak_memory() {
  const std::string status = read_file("/proc/self/status");
  constexpr std::string_view key = "VmHWM:";
  const auto start = status.find(key);
  return start == std::string::npos ? 0 : std::stoull(status.substr(start + key.size(), 32)) * 1024;
}

}  // namespace loshu::host

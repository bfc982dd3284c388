#include "parallel.hpp"

#include <loshu/verify.hpp>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace loshu {

unsigned available_threads() {
  static const auto count = static_cast<unsigned>(tbb::info::default_concurrency());
  return count;
}

unsigned threads_or_all(unsigned threads) { return threads > 0 ? threads : available_threads(); }

void with_threads(unsigned threads, const std::function<void()>& work) {
  // Without this, oneTBB refuses to start more threads than there are cores.
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism,
                                  std::max(threads, available_threads()));
  tbb::task_arena(static_cast<int>(threads)).execute(work);
}

bool all_tasks(u64 count, unsigned threads, const std::function<bool(u64, unsigned)>& task) {
  const auto lanes = static_cast<unsigned>(std::min<u64>(count, threads));
  if (lanes <= 1) {
    for (u64 index = 0; index < count; ++index)
      if (!task(index, 0)) return false;
    return true;
  }

  std::atomic<u64> next = 0;
  std::atomic<bool> all = true;
  const auto run_lane = [&](unsigned lane) {
    for (u64 index = next++; index < count && all; index = next++) {
      if (tbb::is_current_task_group_canceling() || !task(index, lane)) all = false;
    }
  };
  with_threads(lanes, [&] { tbb::parallel_for(0U, lanes, run_lane); });
  return all;
}

}  // namespace loshu

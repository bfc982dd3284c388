#include "scheduler/pool.hpp"

#include "scheduler/process_worker.hpp"

#include <sys/resource.h>

#include <numeric>

namespace loshu::host {
namespace {

// Most of a tight ulimit is left for the job that is running, and the programs that it starts. With
// one worker, loshu needs 16 open files and three processes: itself, the supervisor and the worker.
u64 workers_within_ulimits() {
  constexpr u64 reserved_files = 32;
  rlimit files{}, processes{};
  getrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NPROC, &processes);
  const u64 spare_files = files.rlim_cur - std::min<u64>(files.rlim_cur, reserved_files);
  return std::min<u64>(spare_files / 8, processes.rlim_cur / 32);
}

}  // namespace

WorkerPool::WorkerPool(const FrontEnd& front_end, const Catalogue& catalogue,
                       double longest_silence)
    : catalogue_(catalogue),
      longest_silence_(longest_silence),
      max_workers_(workers_within_ulimits()),
      supervisor_(front_end) {}

std::unique_ptr<Worker> WorkerPool::take_idle(const std::string& key) {
  while (auto entry = idle_.extract(key))
    if (entry.mapped().worker->is_reusable()) return std::move(entry.mapped().worker);
  return nullptr;
}

std::unique_ptr<Worker> WorkerPool::start_worker() try {
  if (is_in_process_) return std::make_unique<InProcessWorker>(catalogue_);
  constexpr u64 max_idle = 24;
  while (idle_.size() > std::min(max_workers_, max_idle)) idle_.erase(idle_.begin());
  return std::make_unique<ProcessWorker>(supervisor_, catalogue_, longest_silence_);
} catch (const FileError& error) {
  throw Error(error.what() + std::string("; see the limits that `ulimit -a` shows"));
}

void WorkerPool::put_back(const std::string& key, std::unique_ptr<Worker> worker,
                          u64 memory_limit) {
  const u64 bytes = worker->private_bytes();
  idle_.emplace(key, Idle{std::move(worker), bytes});
  const auto held = [](const auto& entry) { return entry.second.bytes; };
  while (std::transform_reduce(idle_.begin(), idle_.end(), u64{0}, std::plus(), held) >
         memory_limit / 8)
    idle_.erase(std::ranges::max_element(idle_, {}, held));
}

void WorkerPool::switch_to_in_process() {
  supervisor_.stop();
  idle_.clear();
  is_in_process_ = true;
}

}  // namespace loshu::host

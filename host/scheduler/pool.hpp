// Starts workers, and keeps idle ones for reuse: starting one takes longer than a small job does.
#pragma once

#include "scheduler/supervisor.hpp"
#include "scheduler/worker.hpp"

#include <map>
#include <memory>

namespace loshu::host {

// Idle workers are kept under a key, such as the name of the method that they have loaded.
class WorkerPool {
 public:
  WorkerPool(const FrontEnd& front_end, const Catalogue& catalogue, double longest_silence);
  ~WorkerPool() { supervisor_.stop(); }

  // Removes an idle worker with this key from the pool. Null if there is none.
  std::unique_ptr<Worker> take_idle(const std::string& key);
  // Throws Error if the system refuses.
  std::unique_ptr<Worker> start_worker();
  // Keeps a reusable worker. Plugins may leak memory, so while the idle workers hold more than an
  // eighth of `memory_limit` in all, the largest is killed.
  void put_back(const std::string& key, std::unique_ptr<Worker> worker, u64 memory_limit);

  void kill_idle(const std::string& key) { idle_.erase(key); }
  void kill_all_idle() { idle_.clear(); }
  // Kills every worker. From then on, start_worker gives an InProcessWorker.
  void switch_to_in_process();

  // How many workers may be busy at once.
  u64 capacity() const { return is_in_process_ ? 1 : std::max<u64>(max_workers_, 1); }

 private:
  struct Idle {
    std::unique_ptr<Worker> worker;
    u64 bytes;
  };

  const Catalogue& catalogue_;
  double longest_silence_;
  u64 max_workers_;
  bool is_in_process_ = false;
  Supervisor supervisor_;
  std::multimap<std::string, Idle> idle_;
};

}  // namespace loshu::host

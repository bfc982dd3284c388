// The main process's handle on the supervisor: the helper process that forks the workers, and kills
// them with all that they started. worker/supervisor_main.cpp is its other side.
#pragma once

#include "support/front_end.hpp"
#include "worker/messages.hpp"

#include <set>

namespace loshu::host {

class Supervisor {
 public:
  explicit Supervisor(const FrontEnd& front_end) : front_end_(front_end) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() { stop(); }

  // Starts the supervisor first, if it is not running. Throws Error if the system refuses.
  pid_t start_worker(const File& channel, const File& output);
  // Nothing while the worker is running.
  std::optional<ExitStatus> exit_status(pid_t worker);
  // Returns once the worker and all its descendants have gone.
  void kill_worker(pid_t worker) noexcept;

  // Kills every worker, and then the supervisor.
  void stop();

 private:
  int spawn();  // returns an errno, or 0
  // Nothing if the supervisor is not running.
  std::optional<SupervisorReply> ask(SupervisorRequest request,
                                     const std::vector<int>& descriptors = {});

  const FrontEnd& front_end_;
  Channel channel_;
  pid_t pid_ = 0;  // 0 if it is not running
  std::set<pid_t> workers_;
};

}  // namespace loshu::host

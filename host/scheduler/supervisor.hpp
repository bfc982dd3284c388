// The main process's handle on the supervisor: the helper process that forks the workers, and kills
// them with all that they started. worker/supervisor_main.cpp is its other side.
#pragma once

#include "support/front_end.hpp"
#include "worker/messages.hpp"

#include <set>

namespace loshu::host {

class Supervisor {
 public:
  // Forks the process now, for the next Supervisor to adopt. That is quicker than starting the
  // worker program, and also works under an emulator. Only a front end that is that program may
  // call it, while it has one thread. The child blanks its copy of the `arguments`, so that
  // `pkill -f` with one of them spares it.
  static void fork_early(std::span<char* const> arguments);

  explicit Supervisor(const FrontEnd& front_end);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() { stop(); }

  // Starts the supervisor first, if it is not running. Throws Error if the system refuses.
  pid_t start_worker(const File& channel, const File& output);
  // Nothing while the worker is running.
  std::optional<ExitStatus> exit_status(pid_t worker);
  // Returns once the worker and all its descendants have gone.
  void kill_worker(pid_t worker);

  // Kills every worker, and then the supervisor.
  void stop();

 private:
  void spawn();
  // Nothing if the supervisor is not running.
  std::optional<SupervisorReply> ask(SupervisorRequest request,
                                     const std::vector<int>& descriptors = {});

  const FrontEnd& front_end_;
  Channel channel_;
  pid_t pid_ = 0;  // 0 if it is not running
  std::set<pid_t> workers_;
};

}  // namespace loshu::host

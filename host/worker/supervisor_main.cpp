// The supervisor's main function. A plugin can block signals, crash, or start a program that leaves
// its process group, so a worker cannot be trusted to clean up after itself. And the main process
// may be killed before it can. So this third process, which loads no plugin, cleans up for both.
//
// - It forks every worker, which is far quicker than starting the program again.
// - It is a subreaper: Linux makes it the parent of all that a dead worker started. It kills those.
// - When its socket to the main process closes, even by `kill -9`, it kills everything.
// - While the main process is stopped, it keeps the workers stopped too. So a front end needs no
//   handler for Ctrl-Z.
#include "support/processes.hpp"
#include "worker/messages.hpp"
#include "worker/meter.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

namespace loshu::host {
namespace {

// The workers, and every process that they start.
class ProcessTree {
 public:
  SupervisorReply handle(SupervisorRequest request, std::vector<File> files) {
    using enum SupervisorRequest::Kind;
    if (request.kind == start) return start_worker(std::move(files));
    if (request.kind == exit_status) return {.exit_status = exit_status_of(request.worker)};
    kill_with_descendants({request.worker});
    return {};
  }

  void kill_all() { kill_with_descendants(workers_); }

  // Ctrl-Z stops only the main process, which then cannot enforce the workers' limits.
  void pause_with_main_process() {
    const bool is_stopped = look_up_process(main_process_).is_stopped;
    if (is_stopped && !paused_at_) pause_all();
    if (!is_stopped && paused_at_) resume_all();
  }

 private:
  SupervisorReply start_worker(std::vector<File> files) {
    if (files.size() < 2) return {.error = EMFILE};
    const pid_t supervisor = getpid(), worker = fork();
    if (worker < 0) return {.error = errno};
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != supervisor) _exit(1);
      worker_main(Channel(std::move(files[0])), std::move(files[1]));
    }
    // A group of its own, so that a script's `kill 0` reaches no other worker.
    setpgid(worker, worker);
    workers_.insert(worker);
    return {worker};
  }

  // The worker is left a zombie, so that its id is not given to another process.
  static std::optional<ExitStatus> exit_status_of(pid_t worker) {
    siginfo_t info{};
    waitid(P_PID, static_cast<id_t>(worker), &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) return std::nullopt;
    return info.si_code == CLD_EXITED ? ExitStatus{0, info.si_status} : ExitStatus{info.si_status};
  }

  // A dead process's children become this one's, and are killed in the next round.
  void kill_with_descendants(std::set<pid_t> targets) {
    while (!targets.empty()) {
      for (const pid_t pid : targets) {
        workers_.erase(pid);
        if (kill(pid, SIGKILL) != 0) unkillable_.insert(pid);
      }
      for (const pid_t pid : targets)
        if (!unkillable_.contains(pid)) waitpid(pid, nullptr, 0);
      targets.clear();
      for (const auto& [pid, parent, is_stopped] : own_descendants())
        if (parent == getpid() && !workers_.contains(pid) && !unkillable_.contains(pid))
          targets.insert(pid);
    }
  }

  // It repeats, as a process may start another just before it stops.
  void pause_all() {
    paused_at_ = Clock::now();
    std::size_t before = 0;
    do {
      before = paused_.size();
      for (const Process& process : own_descendants())
        if (!process.is_stopped && paused_.insert(process.pid).second) kill(process.pid, SIGSTOP);
    } while (paused_.size() > before);
  }

  void resume_all() {
    time_suspended() = time_suspended().load() + (Clock::now() - paused_at_.value());
    for (const pid_t pid : paused_) kill(pid, SIGCONT);
    paused_.clear();
    paused_at_.reset();
  }

  const pid_t main_process_ = getppid();
  std::set<pid_t> workers_, paused_;
  std::set<pid_t> unkillable_;  // such as another user's
  std::optional<Clock::time_point> paused_at_;
};

// Shares no output and no process group with the main process, and passes on no ignored signal.
void detach() {
  const int null_device = open("/dev/null", O_RDWR);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) dup2(null_device, descriptor);
  if (null_device > STDERR_FILENO) close(null_device);
  setpgid(0, 0);
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
}

}  // namespace

void supervisor_main() {
  constexpr int poll_milliseconds = 20;
  detach();
  prctl(PR_SET_NAME, "job-supervisor");  // so that `killall -9 loshu` leaves it to clean up
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  time_suspended();  // mapped now, so that every worker shares it

  Channel channel(File(STDIN_FILENO, "the supervisor's channel"));
  ProcessTree tree;
  for (pollfd readable{STDIN_FILENO, POLLIN, 0};;) {
    if (poll(&readable, 1, poll_milliseconds) <= 0) {
      tree.pause_with_main_process();
    } else if (!channel.receive()) {
      break;
    }
    while (const auto message = channel.next_message())
      channel.send(
          serialize(tree.handle(deserialize<SupervisorRequest>(*message), channel.take_files())));
  }
  tree.kill_all();
  _exit(0);
}

}  // namespace loshu::host

// The keeper's main function. The keeper forks every worker, and loads no plugin itself, so it is
// always fit to clear up after them. When the main process goes, in any way, it ends them all.
#include "support/processes.hpp"
#include "worker/messages.hpp"
#include "worker/meter.hpp"
#include "worker/wire.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>

namespace loshu::host {
namespace {

class Keeping {
 public:
  FromKeeper answer(ToKeeper request, std::vector<File> files) {
    if (!request.methods.empty()) catalogue_ = Catalogue(std::move(request.methods));
    switch (request.kind) {
      case ToKeeper::Kind::start: return start(std::move(files));
      case ToKeeper::Kind::look: return {.death = death_of(request.worker)};
      case ToKeeper::Kind::end: end({request.worker});
    }
    return {};
  }

  void end_all() { end(std::set(workers_)); }

  // Ctrl-Z reaches only the main process, which then cannot watch the workers' limits.
  void follow_main_process() {
    const bool is_stopped = look_up_process(main_process_).is_stopped;
    if (is_stopped && !stopped_at_) suspend();
    if (!is_stopped && stopped_at_) resume();
  }

 private:
  FromKeeper start(std::vector<File> files) {
    if (files.size() < 2) return {.error = EMFILE};
    const pid_t keeper = getpid(), worker = fork();
    if (worker < 0) return {.error = errno};
    if (worker == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != keeper) _exit(1);
      serve(Channel(std::move(files[0])), std::move(files[1]), std::move(catalogue_));
    }
    // A group of its own, so that a script's `kill 0` reaches no other worker.
    setpgid(worker, worker);
    workers_.insert(worker);
    return {worker};
  }

  // It stays a zombie until it is ended, so that its id is not given to another process.
  static std::optional<Death> death_of(pid_t worker) {
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(worker), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == 0) return std::nullopt;
    return ended.si_code == CLD_EXITED ? Death{0, ended.si_status} : Death{ended.si_status};
  }

  // What a dead process had started becomes the keeper's child, and is ended in its turn.
  void end(std::set<pid_t> doomed) {
    while (!doomed.empty()) {
      for (const pid_t pid : doomed) workers_.erase(pid);
      std::erase_if(doomed, [&](pid_t pid) {
        return kill(pid, SIGKILL) != 0 && another_users_.insert(pid).second;
      });
      for (const pid_t pid : std::exchange(doomed, {})) waitpid(pid, nullptr, 0);
      for (const auto& [pid, parent, is_stopped] : own_descendants())
        if (parent == getpid() && !workers_.contains(pid) && !another_users_.contains(pid))
          doomed.insert(pid);
    }
  }

  // One may start another before it stops.
  void suspend() {
    for (std::size_t before = ~std::size_t{0}; stopped_.size() != before;) {
      before = stopped_.size();
      for (const Process& process : own_descendants())
        if (!process.is_stopped && stopped_.insert(process.pid).second) kill(process.pid, SIGSTOP);
      if (!stopped_at_) stopped_at_ = Clock::now();
    }
  }

  void resume() {
    time_suspended() = time_suspended().load() + (Clock::now() - stopped_at_.value());
    for (const pid_t pid : std::exchange(stopped_, {})) kill(pid, SIGCONT);
    stopped_at_.reset();
  }

  const pid_t main_process_ = getppid();
  Catalogue catalogue_;
  std::set<pid_t> workers_, stopped_, another_users_;
  std::optional<Clock::time_point> stopped_at_;
};

// It shares no output and no process group with the main process, and passes on no ignored signal.
void stand_apart() {
  const int nothing = open("/dev/null", O_RDWR);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, descriptor);
  if (nothing > STDERR_FILENO) close(nothing);
  setpgid(0, 0);
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
}

}  // namespace

void keep_workers() {
  constexpr int milliseconds_between_looks = 20;
  stand_apart();
  prctl(PR_SET_NAME, "worker-keeper");  // so that `killall -9 loshu` leaves it to clear up
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  time_suspended();  // mapped now, so that every worker shares it

  Channel channel(File(STDIN_FILENO, "the keeper's channel"));
  Keeping keeping;
  for (pollfd next{STDIN_FILENO, POLLIN, 0};;) {
    if (poll(&next, 1, milliseconds_between_looks) <= 0) {
      keeping.follow_main_process();
    } else if (!channel.receive()) {
      break;
    }
    while (const auto message = channel.take())
      channel.send(encode(keeping.answer(decode<ToKeeper>(*message), channel.take_files())));
  }
  keeping.end_all();
  _exit(0);
}

}  // namespace loshu::host

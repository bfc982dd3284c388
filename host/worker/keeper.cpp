#include "worker/keeper.hpp"

#include "worker/wire.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace loshu::host {

Keeper::Keeper(const FrontEnd& front_end) {
  const fs::path& program = front_end.worker_program;
  std::vector<char*> variables;
  for (char** next = environ; *next != nullptr; ++next) variables.push_back(*next);
  for (const std::string& variable : front_end.environment)
    if (std::getenv(variable.substr(0, variable.find('=')).c_str()) == nullptr)
      variables.push_back(const_cast<char*>(variable.c_str()));
  variables.push_back(nullptr);

  const File its_channel = channel_.connect();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_channel.descriptor(), STDIN_FILENO);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);

  // It inherits no ignored signal, and lets none through: it must outlast the workers.
  sigset_t all_signals;
  sigfillset(&all_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all_signals);
  posix_spawnattr_setsigmask(&attributes, &all_signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  std::error_code ignored;
  std::string name = fs::canonical(program, ignored), argument(worker_argument);
  const std::array<char*, 3> argv{name.data(), argument.data(), nullptr};
  const int error =
      posix_spawn(&pid_, program.c_str(), &actions, &attributes, argv.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw FileError("cannot start a worker", error);
}

std::optional<FromKeeper> Keeper::ask(const ToKeeper& request,
                                      const std::vector<int>& descriptors) {
  if (has_gone()) return std::nullopt;
  channel_.send(encode(request), descriptors);
  while (channel_.receive())
    if (const auto message = channel_.take()) return decode<FromKeeper>(*message);
  // It was killed. Its workers die with it, but not the programs that they started.
  for (const pid_t worker : workers_) kill(-worker, SIGKILL);
  dismiss();
  return std::nullopt;
}

pid_t Keeper::start_worker(const File& channel, const File& output, const Catalogue& catalogue) {
  ToKeeper request;
  if (!has_catalogue_) request.methods = catalogue.methods();
  has_catalogue_ = !catalogue.methods().empty();
  const auto answer = ask(request, {channel.descriptor(), output.descriptor()});
  if (!answer && !has_answered_) throw Error("cannot start a worker: its program ended at once");
  if (!answer) return 0;
  has_answered_ = true;
  if (answer->error != 0) throw FileError("cannot start a worker", answer->error);
  workers_.insert(answer->worker);
  return answer->worker;
}

std::optional<Death> Keeper::death_of(pid_t worker) {
  const auto answer = ask({ToKeeper::Kind::look, worker});
  return answer ? answer->death : Death{SIGKILL};
}

void Keeper::end_worker(pid_t worker) {
  ask({ToKeeper::Kind::end, worker});
  workers_.erase(worker);
}

void Keeper::dismiss() {
  if (has_gone()) return;
  shutdown(channel_.descriptor(), SHUT_WR);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  pid_ = 0;
}

}  // namespace loshu::host

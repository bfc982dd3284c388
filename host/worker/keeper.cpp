#include "worker/keeper.hpp"

#include "worker/wire.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace loshu::host {

namespace {

std::shared_ptr<Keeper> forked_keeper;

// The keeper lets no signal through, from its first moment: it must outlast the workers.
sigset_t all_signals() {
  sigset_t all;
  sigfillset(&all);
  return all;
}

}  // namespace

void Keeper::fork_early(std::span<char* const> arguments) try {
  auto keeper = std::make_shared<Keeper>();
  File its_channel = keeper->channel_.connect();
  const sigset_t blocked = all_signals();
  sigset_t before;
  sigprocmask(SIG_SETMASK, &blocked, &before);
  const pid_t pid = fork();
  if (pid == 0) {
    for (char* argument : arguments) std::memset(argument, 0, std::strlen(argument));
    keeper.reset();
    dup2(its_channel.descriptor(), STDIN_FILENO);
    its_channel.close();
    keep_workers();
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  if (pid < 0) return;
  keeper->pid_ = pid;
  keeper->has_answered_ = true;  // so if it has gone, it was killed, and another is started
  forked_keeper = std::move(keeper);
} catch (const FileError&) {
  // start() tries again, and reports it.
}

std::shared_ptr<Keeper> Keeper::start(const FrontEnd& front_end) {
  if (forked_keeper) return std::exchange(forked_keeper, nullptr);
  auto keeper = std::make_shared<Keeper>();
  keeper->spawn(front_end);
  return keeper;
}

void Keeper::spawn(const FrontEnd& front_end) {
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

  const sigset_t blocked = all_signals();
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  std::error_code ignored;
  std::string name = fs::canonical(program, ignored), argument(worker_argument);
  const std::array<char*, 3> argv{name.data(), argument.data(), nullptr};
  const int error =
      posix_spawn(&pid_, program.c_str(), &actions, &attributes, argv.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw FileError("cannot start a worker", error);
}

void Keeper::send(const ToKeeper& request, const std::vector<int>& descriptors) {
  if (!has_gone()) channel_.send(encode(request), descriptors);
}

std::optional<FromKeeper> Keeper::receive() {
  if (has_gone()) return std::nullopt;
  while (channel_.receive())
    if (const auto message = channel_.take()) return decode<FromKeeper>(*message);
  // It was killed. Its workers die with it, but not the programs that they started.
  for (const pid_t worker : workers_) kill(-worker, SIGKILL);
  dismiss();
  return std::nullopt;
}

void Keeper::start_worker(const File& channel, const File& output, const Catalogue& catalogue) {
  ToKeeper request;
  if (!has_catalogue_) request.methods = catalogue.methods();
  has_catalogue_ = !catalogue.methods().empty();
  send(request, {channel.descriptor(), output.descriptor()});
}

pid_t Keeper::await_worker() {
  const auto answer = receive();
  if (!answer && !has_answered_) throw Error("cannot start a worker: its program ended at once");
  if (!answer) return 0;
  has_answered_ = true;
  if (answer->error != 0) throw FileError("cannot start a worker", answer->error);
  workers_.insert(answer->worker);
  return answer->worker;
}

std::optional<Death> Keeper::death_of(pid_t worker) {
  send({ToKeeper::Kind::look, worker});
  const auto answer = receive();
  return answer ? answer->death : Death{SIGKILL};
}

void Keeper::end_worker(pid_t worker) {
  if (!workers_.contains(worker)) return;
  send({ToKeeper::Kind::end, worker});
  receive();
  workers_.erase(worker);
}

void Keeper::dismiss() {
  if (has_gone()) return;
  shutdown(channel_.descriptor(), SHUT_WR);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  pid_ = 0;
}

}  // namespace loshu::host

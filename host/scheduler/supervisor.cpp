#include "scheduler/supervisor.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace loshu::host {
namespace {

// Threads count against `ulimit -u` too. loshu's own soon end, so a refusal is given a second.
// `start` returns an errno, or 0.
void start_with_retries(const auto& start) {
  using namespace std::chrono_literals;
  int error = start();
  for (auto pause = 1ms; error == EAGAIN && pause < 1s; pause *= 2) {
    std::this_thread::sleep_for(pause);
    error = start();
  }
  if (error != 0) throw FileError("cannot start a worker", error);
}

}  // namespace

int Supervisor::spawn() {
  const fs::path& program = front_end_.worker_program;
  std::vector<char*> variables;
  for (char** next = environ; *next != nullptr; ++next) variables.push_back(*next);
  for (const std::string& variable : front_end_.environment)
    if (std::getenv(variable.substr(0, variable.find('=')).c_str()) == nullptr)
      variables.push_back(const_cast<char*>(variable.c_str()));
  variables.push_back(nullptr);

  const File its_channel = channel_.connect();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, its_channel.descriptor(), STDIN_FILENO);

  // The supervisor blocks every signal from its first moment: it must outlast the workers.
  sigset_t blocked;
  sigfillset(&blocked);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  std::string name = program, argument(supervisor_argument);
  const std::array<char*, 3> argv{name.data(), argument.data(), nullptr};
  const int error =
      posix_spawn(&pid_, program.c_str(), &actions, &attributes, argv.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

std::optional<SupervisorReply> Supervisor::ask(SupervisorRequest request,
                                               const std::vector<int>& descriptors) {
  if (pid_ == 0) return std::nullopt;
  channel_.send(serialize(request), descriptors);
  while (channel_.receive())
    if (const auto message = channel_.next_message()) return deserialize<SupervisorReply>(*message);
  // It was killed. Its workers die with it, but not the programs that they started.
  for (const pid_t worker : workers_) kill(-worker, SIGKILL);
  stop();
  return std::nullopt;
}

pid_t Supervisor::start_worker(const File& channel, const File& output) {
  const std::vector descriptors{channel.descriptor(), output.descriptor()};
  pid_t worker = 0;
  start_with_retries([&] {
    auto reply = ask({SupervisorRequest::Kind::start}, descriptors);
    if (!reply) {
      if (const int error = spawn(); error != 0) return error;
      reply = ask({SupervisorRequest::Kind::start}, descriptors);
    }
    if (!reply) throw Error("cannot start a worker: its program ended at once");
    worker = reply->worker;
    return reply->error;
  });
  workers_.insert(worker);
  return worker;
}

std::optional<ExitStatus> Supervisor::exit_status(pid_t worker) {
  const auto reply = workers_.contains(worker) ? ask({SupervisorRequest::Kind::exit_status, worker})
                                               : std::nullopt;
  return reply ? reply->exit_status : ExitStatus{SIGKILL};  // it died with its supervisor
}

void Supervisor::kill_worker(pid_t worker) noexcept try {
  if (workers_.contains(worker)) ask({SupervisorRequest::Kind::kill, worker});
  workers_.erase(worker);
} catch (...) {
  stop();
}

void Supervisor::stop() {
  if (pid_ == 0) return;
  shutdown(channel_.descriptor(), SHUT_WR);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  pid_ = 0;
  channel_ = Channel();
  workers_.clear();
}

}  // namespace loshu::host

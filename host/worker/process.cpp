#include "worker/process.hpp"

#include "support/clock.hpp"
#include "worker/wire.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>

namespace loshu::host {
namespace {

constexpr std::chrono::milliseconds health_interval{5};
constexpr std::size_t tail_bytes = 400;

std::array<File, 2> own_both(const std::array<int, 2>& ends, int status) {
  if (status != 0) throw FileError("cannot start a worker");
  const std::array<File, 2> low{File(ends[0], ""), File(ends[1], "")};
  return {File::duplicate(ends[0], "a worker"), File::duplicate(ends[1], "a worker")};
}

pid_t spawn_worker(const FrontEnd& front_end, const File& channel, const File& output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, std::max(front_end.output, STDIN_FILENO),
                                   worker_output);
  posix_spawn_file_actions_adddup2(&actions, channel.descriptor(), worker_channel);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::error_code ignored;
  std::string program = fs::canonical(front_end.worker_program, ignored), argument(worker_argument);
  const std::array<char*, 3> argv{program.data(), argument.data(), nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, front_end.worker_program.c_str(), &actions, &attributes,
                                argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error(fmt::format("cannot start a worker: {}", std::strerror(error)));
  return pid;
}

u64 resident_bytes(pid_t pid) {
  u64 size = 0, resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> size >> resident;
  return resident * static_cast<u64>(getpagesize());
}

}  // namespace

WorkerProcess::WorkerProcess(const FrontEnd& front_end, const Catalogue& catalogue,
                             double longest_silence)
    : front_end_(front_end), catalogue_(catalogue), longest_silence_(longest_silence) {
  std::array<int, 2> ends{};
  auto [our_channel, its_channel] =
      own_both(ends, socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()));
  auto [our_output, its_output] = own_both(ends, pipe2(ends.data(), O_CLOEXEC));
  fcntl(our_output.descriptor(), F_SETFL, O_NONBLOCK);
  pid_ = spawn_worker(front_end, its_channel, its_output);
  channel_ = Channel(std::move(our_channel));
  output_ = std::move(our_output);
}

bool WorkerProcess::run(std::vector<AnyRequest> requests, const Settings& limits,
                        const OnRawReply& on_reply, const OnProgress& on_progress) {
  output_tail_.clear();
  const u64 end = awaited_ + requests.size();
  channel_.send(encode(Batch{awaited_, std::move(requests),
                             awaited_ == 0 ? catalogue_.methods : std::vector<MethodInfo>()}));
  bool orderly = true;
  front_end_.defer_interrupts([&] {
    for (; orderly && awaited_ < end; ++awaited_) {
      RawReply reply = await_reply(limits, on_progress);
      orderly = reply.is_orderly();
      if (!orderly) reply.reason += last_output();
      on_reply(std::move(reply));
    }
  });
  return orderly;
}

RawReply WorkerProcess::await_reply(const Settings& limits, const OnProgress& on_progress) {
  const auto start = Clock::now();
  auto last_heard = start, last_checked = start;
  bool waiting = false, ended = false;
  std::array<pollfd, 2> watched{
      {{channel_.descriptor(), POLLIN, 0}, {output_.descriptor(), POLLIN, 0}}};
  while (true) {
    while (auto response = next_response()) {
      if (auto* reply = std::get_if<RawReply>(&response->content)) return std::move(*reply);
      const auto progress = std::get<Progress>(response->content);
      last_heard = Clock::now();
      waiting = progress.waiting;
      if (on_progress) on_progress(progress);
    }
    if (Clock::now() - last_checked >= health_interval) {
      // After a suspension (Ctrl-Z, a closed lid) the silence was ours.
      if (waiting || seconds_since(last_checked) > 1) last_heard = Clock::now();
      last_checked = Clock::now();
      ended = has_ended();
      if (auto fault = passed_limit(limits, seconds_since(start), seconds_since(last_heard)))
        return {*fault};
    }
    front_end_.check_interrupt();
    if (poll(watched.data(), watched.size(), health_interval.count()) < 0) continue;
    if (watched[1].revents != 0 && !collect_output()) watched[1].fd = -1;
    // What it sent before it died still counts. A child of its may be holding the channel open.
    if (watched[0].revents != 0 ? !channel_.receive() : ended) return {describe_death()};
  }
}

std::optional<Outcome> WorkerProcess::passed_limit(const Settings& limits, double running,
                                                   double silent) const {
  if (resident_bytes(pid_) > limits.memory) return over_memory_limit(limits.memory);
  if (limits.timeout && running > *limits.timeout)
    return {{Status::timeout,
             "it did not finish within the timeout of " + format_seconds(*limits.timeout)}};
  if (limits.timeout || silent <= longest_silence_) return std::nullopt;
  return {{Status::timeout, "it made no progress for " + format_seconds(longest_silence_) +
                                "; --timeout sets a limit in place of this one"}};
}

// Anything but a response to the awaited request is a crash.
std::optional<Response> WorkerProcess::next_response() try {
  const auto message = channel_.take();
  if (!message) return std::nullopt;
  if (auto response = decode<Response>(*message); response.request_number == awaited_)
    return response;
  throw Error("one is for another request");
} catch (const Error& error) {
  const Outcome crash{Status::crash,
                      fmt::format("its worker's replies are garbled: {}", error.what())};
  return Response{awaited_, RawReply{crash}};
}

bool WorkerProcess::has_ended() const {
  siginfo_t ended{};
  waitid(P_PID, static_cast<id_t>(pid_), &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

Outcome WorkerProcess::describe_death() {
  const int status = stop();
  if (WIFEXITED(status))
    return {Status::crash,
            fmt::format("it exited with status {} before it had answered", WEXITSTATUS(status))};
  const int signal = WTERMSIG(status);
  const char* name = sigabbrev_np(signal);
  return {Status::crash, fmt::format("it crashed with signal SIG{} ({})",
                                     name != nullptr ? name : "RT", strsignal(signal))};
}

bool WorkerProcess::collect_output() {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(output_.descriptor(), buffer.data(), buffer.size());
  if (count <= 0) return count < 0;
  output_tail_.append(buffer.data(), static_cast<std::size_t>(count));
  if (const auto last = output_tail_.rfind(output_separator); last != std::string::npos)
    output_tail_.erase(0, last + output_separator.size());
  output_tail_.erase(0, output_tail_.size() - std::min(output_tail_.size(), tail_bytes));
  return true;
}

std::string WorkerProcess::last_output() {
  collect_output();
  Words lines = split(output_tail_, '\n');
  std::erase(lines, "");
  constexpr std::ptrdiff_t most_lines = 4;
  if (std::ssize(lines) > most_lines) lines.erase(lines.begin(), lines.end() - most_lines);
  return lines.empty() ? "" : "; its last output: " + joined(lines, " | ");
}

void WorkerProcess::kill() const {
  if (pid_ != 0) ::kill(-pid_, SIGKILL);
}

int WorkerProcess::stop() {
  int status = 0;
  if (pid_ == 0) return status;
  kill();
  TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0));
  while (TEMP_FAILURE_RETRY(waitpid(-pid_, nullptr, 0)) > 0) {
  }
  pid_ = 0;
  return status;
}

}  // namespace loshu::host

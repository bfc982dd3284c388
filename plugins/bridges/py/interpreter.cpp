#include "interpreter.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>

namespace loshu {
namespace {

// The descriptors that Python inherits: its socket, and an empty in-memory file for the log of
// loshu_bridge/files.py. Not every Python can create such a file itself.
constexpr int child_socket_fd = 3, child_log_fd = 4;

// Interpreters are never destroyed. Each exits when this process does, as its socket then closes.
struct Pool {
  std::mutex mutex;
  std::vector<Interpreter*> all;
  std::map<std::string, std::vector<Interpreter*>> idle;  // by folder
};
Pool& pool = *new Pool;
thread_local std::map<std::string, Interpreter*> leased;

std::string beside_this_library(const std::string& name) {
  Dl_info found{};
  dladdr(&child_socket_fd, &found);
  const std::string path = found.dli_fname;
  return path.substr(0, path.rfind('/') + 1) + name;
}

pid_t start_python(int socket) {
  const char* named = std::getenv("LOSHU_PYTHON");
  const bool is_named = named != nullptr && *named != '\0';
  // Unbuffered, so that a crash does not lose what it printed last.
  std::string program = is_named ? named : "python3", unbuffered = "-u",
              script = beside_this_library("start.py");
  const std::array<char*, 4> argv{program.data(), unbuffered.data(), script.data(), nullptr};

  const int made = memfd_create("files", MFD_CLOEXEC);
  const int log = fcntl(made, F_DUPFD_CLOEXEC, child_log_fd);  // so never child_socket_fd
  close(made);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, child_socket_fd);
  posix_spawn_file_actions_adddup2(&actions, log, child_log_fd);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(socket);
  close(log);
  if (error == 0) return pid;
  if (error == ENOENT && !is_named)
    throw std::runtime_error(
        "it needs Python, and there is no python3 on PATH; install one, as with `apt install "
        "python3 python3-numpy`, or give its path in LOSHU_PYTHON");
  throw std::system_error(
      error, std::generic_category(),
      "cannot start " + program + (is_named ? ", which LOSHU_PYTHON names" : ""));
}

}  // namespace

Interpreter::Interpreter() : buffer_(1 << 17) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start Python");
  try {
    pid_ = start_python(ends[1]);
  } catch (...) {
    close(ends[0]);
    throw;
  }
  on_start(pid_);
  socket_ = fdopen(ends[0], "r");
  if (socket_ == nullptr) throw std::bad_alloc();
  std::setvbuf(socket_, buffer_.data(), _IOFBF, buffer_.size());
}

void Interpreter::send(const Message& message, std::span<const u64> numbers) {
  if (is_out_of_sync_) throw std::runtime_error("a call to Python was cut short");
  std::string bytes(sizeof(u64), '\0');
  for (const std::string& word : message) (bytes += word) += '\0';
  const u64 length = bytes.size() - sizeof length;
  std::memcpy(bytes.data(), &length, sizeof length);
  bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::send(fileno(socket_), rest.data(), rest.size(), MSG_NOSIGNAL));
    if (count < 0) exit_as_python_did();
    rest.remove_prefix(static_cast<std::size_t>(count));
  }
}

Message Interpreter::receive() {
  constexpr u64 longest = 1 << 24;
  u64 length = 0;
  receive({&length, 1});
  if (length == 0 || length > longest) throw std::runtime_error("Python's replies are garbled");
  std::string bytes(length, '\0');
  read(std::as_writable_bytes(std::span(bytes)));
  Message words;
  for (std::size_t at = 0; at < length; at += words.back().size() + 1)
    words.emplace_back(&bytes[at]);
  return words;
}

void Interpreter::read(std::span<std::byte> bytes) {
  if (fread_unlocked(bytes.data(), 1, bytes.size(), socket_) != bytes.size()) exit_as_python_did();
}

void Interpreter::exit_as_python_did() const {
  siginfo_t ended{};
  TEMP_FAILURE_RETRY(waitid(P_PID, static_cast<id_t>(pid_), &ended, WEXITED | WNOWAIT));
  if (ended.si_code != CLD_EXITED && ended.si_status != 0) {
    std::signal(ended.si_status, SIG_DFL);
    std::raise(ended.si_status);
  }
  _exit(ended.si_status);
}

Lease::Lease(const std::string& method_path)
    : folder_(method_path.substr(0, method_path.rfind('/'))),
      interpreter_(leased[folder_]),
      is_outermost_(interpreter_ == nullptr) {
  if (!is_outermost_) return;
  const std::lock_guard lock(pool.mutex);
  std::vector<Interpreter*>& idle = pool.idle[folder_];
  if (idle.empty()) idle.push_back(pool.all.emplace_back(new Interpreter));
  leased[folder_] = interpreter_ = idle.back();
  idle.pop_back();
}

Lease::~Lease() {
  interpreter_->is_out_of_sync_ |= std::uncaught_exceptions() > 0;
  if (!is_outermost_) return;
  leased.erase(folder_);
  const std::lock_guard lock(pool.mutex);
  if (!interpreter_->is_out_of_sync_) pool.idle[folder_].push_back(interpreter_);
}

}  // namespace loshu

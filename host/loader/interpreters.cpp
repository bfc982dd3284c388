#include "loader/interpreters.hpp"

#include <mutex>

namespace loshu::host {
namespace {

struct {
  std::mutex mutex;
  std::vector<pid_t> pids;
  std::function<void(pid_t)> listener;
} started_interpreters;

}  // namespace

void add_interpreter(pid_t pid) {
  const std::lock_guard lock(started_interpreters.mutex);
  started_interpreters.pids.push_back(pid);
  if (started_interpreters.listener) started_interpreters.listener(pid);
}

std::vector<pid_t> interpreters() {
  const std::lock_guard lock(started_interpreters.mutex);
  return started_interpreters.pids;
}

void on_new_interpreter(std::function<void(pid_t)> listener) {
  started_interpreters.listener = std::move(listener);
}

}  // namespace loshu::host

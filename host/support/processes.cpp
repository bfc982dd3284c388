#include "support/processes.hpp"

#include "support/files.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <sstream>

namespace loshu::host {

Process look_up_process(pid_t pid) {
  std::string text;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), text, '\0');
  Process process{pid};
  char state = 0;
  // These follow the program's name, which is in brackets and may hold anything.
  std::istringstream(text.substr(text.rfind(')') + 1)) >> state >> process.parent;
  process.is_stopped = state == 'T';
  return process;
}

std::vector<Process> own_descendants() {
  if (siginfo_t child{}; waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0) return {};
  std::multimap<pid_t, Process> by_parent;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator("/proc", ignored)) {
    const pid_t pid = std::atoi(entry.path().filename().c_str());
    if (pid == 0) continue;
    const Process process = look_up_process(pid);
    by_parent.emplace(process.parent, process);
  }
  std::vector<Process> found{{getpid()}};
  for (std::size_t next = 0; next < found.size(); ++next)
    while (const auto child = by_parent.extract(found[next].pid)) found.push_back(child.mapped());
  return {found.begin() + 1, found.end()};
}

Memory memory_of(pid_t pid) try {
  // No stream is used here, as the first use of one takes 5% of a worker's start-up time.
  std::string sizes = read_file("/proc/" + std::to_string(pid) + "/statm");
  char* next = sizes.data();
  const auto bytes = [&] {
    return std::strtoull(next, &next, 10) * static_cast<u64>(getpagesize());
  };
  bytes();  // the address space
  const u64 resident = bytes(), from_files = bytes();
  return {resident, resident - from_files};
} catch (const FileError&) {
  return {};  // it has gone
}

u64 peak_memory_of(pid_t pid) {
  const std::string status = read_file(fmt::format("/proc/{}/status", pid));
  constexpr std::string_view key = "VmHWM:";
  const auto start = status.find(key);
  return start != std::string::npos ? std::stoull(status.substr(start + key.size(), 32)) * 1024 : 0;
}

void reset_peak_memory(pid_t pid) { std::ofstream(fmt::format("/proc/{}/clear_refs", pid)) << '5'; }

// That folder has a subfolder for each thread. A folder's link count is two more than that.
u64 own_thread_count() { return fs::hard_link_count("/proc/self/task") - 2; }

u64 own_page_faults() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<u64>(usage.ru_minflt + usage.ru_majflt);
}

}  // namespace loshu::host

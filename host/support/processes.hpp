// The system's processes, as /proc shows them.
#pragma once

#include <loshu/tile.hpp>

#include <sys/types.h>

#include <string>
#include <vector>

namespace loshu::host {

struct Process {
  pid_t pid = 0, parent = 0;
  bool is_stopped = false;
};

Process look_up_process(pid_t pid);

// Of this process, children first. With any child at all, it reads the whole of /proc.
std::vector<Process> own_descendants();

// 0 for one that has ended.
u64 resident_bytes(pid_t pid);

// This process's own figures, such as "Threads". Those of memory are in KiB.
class OwnStatus {
 public:
  OwnStatus();
  u64 number(const std::string& name) const;

 private:
  std::string text_;
};

}  // namespace loshu::host

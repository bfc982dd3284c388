// The system's processes, as /proc shows them.
#pragma once

#include <loshu/tile.hpp>

#include <sys/types.h>

#include <vector>

namespace loshu::host {

struct Process {
  pid_t pid = 0, parent = 0;
  bool is_stopped = false;
};

Process look_up_process(pid_t pid);

// All the processes below this one, each before its children. If there is any, this reads the whole
// of /proc.
std::vector<Process> own_descendants();

// In bytes. Both are 0 for a process that has ended.
struct Memory {
  u64 resident = 0, not_from_files = 0;
};
Memory memory_of(pid_t pid);

// The most resident bytes since the last reset. getrusage's figure would also count the parent's.
u64 peak_memory_of(pid_t pid);
void reset_peak_memory(pid_t pid);

u64 own_thread_count();
u64 own_page_faults();

}  // namespace loshu::host

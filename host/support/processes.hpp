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

// Of this process, children first. With any child at all, it reads the whole of /proc.
std::vector<Process> own_descendants();

// All 0 for a process that has ended.
struct Memory {
  u64 resident = 0, not_from_files = 0;
};
Memory memory_of(pid_t pid);

// Of resident memory. getrusage's would also count the process that started it.
u64 peak_memory_of(pid_t pid);
void reset_peak_memory(pid_t pid);

u64 own_thread_count();
u64 own_page_faults();

}  // namespace loshu::host

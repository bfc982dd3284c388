// Notices what plugins leave behind in a worker, which is then replaced so that no later job pays
// for it. loshu keeps no thread pool, so any thread that outlasts a job is a plugin's. What a
// method in Python leaves inside its interpreter is not noticed.
#pragma once

#include <loshu/tile.hpp>

namespace loshu::host {

// Make it when the worker starts.
class LeakDetector {
 public:
  LeakDetector();

  // How many threads, child processes and open files this process has gained. An interpreter and
  // its socket do not count. It is cheap enough to call after every small job.
  u64 count_leaks();

 private:
  u64 threads_at_start_, descriptors_at_start_;
  u64 page_faults_ = 0, extra_threads_ = 0, extra_children_ = 0;  // at the last count
};

// Whether this process has used an eighth of the CPU time that `ulimit -t` allows it. The limit is
// for the whole process, so a worker is replaced early, or one job would be charged for another's.
bool is_near_cpu_limit();

// Whether a plugin has started another program from this process.
bool has_run_programs();

}  // namespace loshu::host

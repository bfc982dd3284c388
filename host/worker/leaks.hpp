// Notices what plugins leave behind in a worker, for which a later job must not pay.
#pragma once

#include <loshu/tile.hpp>

namespace loshu::host {

// Make it when the worker starts.
class LeakDetector {
 public:
  LeakDetector();

  // Whether this process has gained a thread, a child process or an open file. An interpreter and
  // its socket do not count. It is cheap enough to call after every small job.
  bool has_leaked();

 private:
  u64 threads_, descriptors_;
  u64 page_faults_ = 0;  // at the last check
};

// Whether this process has used an eighth of the CPU time that `ulimit -t` allows it.
bool is_near_cpu_limit();

// Whether a plugin has started another program from this process.
bool has_run_programs();

}  // namespace loshu::host

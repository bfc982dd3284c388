// Ctrl-C and its like end the program at once, unless there is something to clean up.
#pragma once

namespace loshu::host {

// Thrown so that destructors end the workers and remove partial files.
struct Interrupted {
  int signal;
};

void catch_signals();
int die_of(int signal);

// While the innermost one `defers`, such a signal only makes the next check() throw Interrupted.
class InterruptGuard {
 public:
  explicit InterruptGuard(bool defers);
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  static void check();

 private:
  bool deferred_before_;
};

}  // namespace loshu::host

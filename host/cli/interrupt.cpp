#include "cli/interrupt.hpp"

#include <csignal>

namespace loshu::host {
namespace {

volatile std::sig_atomic_t pending_signal = 0, deferring = 0;

void on_signal(int signal) {
  pending_signal = signal;
  if (deferring == 0) die_of(signal);
}

}  // namespace

void catch_signals() {
  // A signal that is being ignored, as under nohup, stays so.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  // A file size limit, or a reader that has gone, is then an error that unwinds and cleans up.
  for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, [](int /*signal*/) {});
}

int die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  return 128 + signal;
}

void defer_interrupts(const std::function<void()>& work) {
  const std::sig_atomic_t before = deferring;
  deferring = 1;
  try {
    work();
  } catch (...) {
    deferring = before;
    throw;
  }
  deferring = before;
  check_interrupt();
}

void check_interrupt() {
  if (pending_signal != 0) throw Interrupted{pending_signal};
}

}  // namespace loshu::host

#include "cli/interrupt.hpp"

#include "cli/terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

namespace loshu::host {
namespace {

volatile std::sig_atomic_t pending_signal = 0, deferring = 0;
std::atomic<const char*> last_advice = "";
std::atomic_flag is_dying;

void on_signal(int signal) {
  pending_signal = signal;
  // A second signal may reach another thread meanwhile.
  if (deferring == 0 && !is_dying.test_and_set()) die_interrupted(signal);
}

}  // namespace

void catch_signals() {
  // A signal that is being ignored, as under nohup, stays so.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  // A file size limit, or a reader that has gone, is then an error that unwinds and cleans up.
  for (const int signal : {SIGXFSZ, SIGPIPE}) std::signal(signal, [](int /*signal*/) {});
  // If it is inherited as ignored, a plugin under --in-process cannot get a child's exit status.
  std::signal(SIGCHLD, SIG_DFL);
}

int die_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  return 128 + signal;
}

int die_interrupted(int signal) {
  // Standard error may be a pipe that nobody reads, so an alarm ends a write that blocks.
  std::signal(SIGALRM, [](int /*signal*/) { _exit(128 + pending_signal); });
  alarm(1);
  clear_progress();
  for (const char* text : {"loshu: interrupted", last_advice.load(), "\n"})
    std::ignore = write(STDERR_FILENO, text, std::strlen(text));
  return die_by_signal(signal);
}

void advise_on_interrupt(const char* advice) { last_advice = advice; }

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

bool dismiss_interrupt() {
  const bool was_interrupted = pending_signal != 0;
  pending_signal = 0;
  return was_interrupted;
}

void check_interrupt() {
  if (pending_signal != 0) throw Interrupted{pending_signal};
}

}  // namespace loshu::host

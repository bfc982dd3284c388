// Ctrl-C and its like end the program at once, unless there is something to clean up.
#pragma once

#include <functional>

namespace loshu::host {

// Thrown so that destructors end the workers and remove partial files.
struct Interrupted {
  int signal;
};

void catch_signals();
int die_of(int signal);
// Clears the progress bar and says so first.
int die_interrupted(int signal);
// What that says from now on, after "interrupted". It must be a literal.
void advise_on_interrupt(const char* advice);

// During `work`, such a signal only makes the next check_interrupt() throw Interrupted.
void defer_interrupts(const std::function<void()>& work);
void check_interrupt();

}  // namespace loshu::host

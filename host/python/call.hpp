// One call from Python into the host library.
#pragma once

#include "commands/options.hpp"
#include "support/clock.hpp"

#include <pybind11/pybind11.h>

namespace loshu::host {

namespace py = pybind11;

// Turns Python's keyword arguments into Options. `given` maps each keyword to its texts, as bytes.
// Throws Error for a keyword that is neither in `flags` nor a setting.
Options options_from(const py::dict& given, Strings flags);

// A thread that takes the GIL while Python shuts down is ended on the spot, which C++ does not
// survive. So every function that Python calls holds one of these. At exit, the calls on other
// threads raise SystemExit, and are waited for. Use these only with the GIL held.
class ActiveCall {
 public:
  ActiveCall();
  ActiveCall(const ActiveCall&) = delete;
  ActiveCall& operator=(const ActiveCall&) = delete;
  ~ActiveCall();

  // Call this once, when the module is imported.
  static void end_all_at_exit();
  // Throws if a signal such as Ctrl-C is pending, or another thread is ending the program.
  static void check_interrupt();
};
inline constexpr py::call_guard<ActiveCall> as_active_call;

class Call {
 public:
  // The package's folder, and the Python program that runs methods written in Python.
  static inline fs::path prefix, python;

  // A FrontEnd that queues its messages in this Call, which must outlive it.
  FrontEnd front_end();

  // Runs `work` with the GIL released. The library's messages are passed to Python at each
  // check_interrupt, and afterwards.
  void without_gil(const std::function<void()>& work);
  // As ActiveCall's, but for use with the GIL released.
  void check_interrupt();

 private:
  void pass_on_messages();

  Clock::time_point last_checked_ = Clock::now();
  std::vector<std::pair<std::string, bool>> messages_;  // each with whether it is progress
};

}  // namespace loshu::host

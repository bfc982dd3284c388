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

class Call {
 public:
  // The package's folder, and the Python program that runs methods written in Python.
  static inline fs::path prefix, python;

  // A FrontEnd that queues its messages in this Call, which must outlive it.
  FrontEnd front_end();

  // Runs `work` with the GIL released. The library's messages are passed to Python at each
  // check_interrupt, and afterwards.
  void without_gil(const std::function<void()>& work);
  // Throws if Python has a signal pending, such as Ctrl-C.
  void check_interrupt();

 private:
  void pass_on_messages();

  Clock::time_point last_checked_ = Clock::now();
  Strings messages_;
};

}  // namespace loshu::host

// One call from Python into the host library.
#pragma once

#include "commands/options.hpp"
#include "support/clock.hpp"

#include <pybind11/pybind11.h>

namespace loshu::host {

namespace py = pybind11;

// From a dict of each flag's name and its texts, as bytes. Throws Error for one that is neither in
// `flags` nor a setting.
Options options_from(const py::dict& given, Words flags);

class Call {
 public:
  // The package's folder, and the Python that runs methods.
  static inline fs::path prefix, python;

  FrontEnd front_end();

  // So other threads go on meanwhile. Ctrl-C ends it, and what it says is passed on at
  // a check, or else afterwards.
  void without_gil(const std::function<void()>& work);
  void check_interrupt();

 private:
  void pass_on_messages();

  Clock::time_point last_checked_ = Clock::now();
  Words messages_;
};

}  // namespace loshu::host

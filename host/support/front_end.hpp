// All that the library needs from the program that uses it. The library itself prints nothing, and
// leaves the process's signals alone.
#pragma once

#include "support/files.hpp"

#include <functional>

namespace loshu::host {

struct FrontEnd {
  fs::path worker_program;  // a loshu program of this same build
  fs::path bundled_plugins;
  int output = -1;  // the descriptor that gets a square for which no file is named

  std::function<void(std::string_view message)> say = [](auto) {};
  std::function<void(double fraction, std::string_view caption)> show_progress = [](auto, auto) {};
  // Called every few milliseconds of a wait. It throws to stop the work, and no worker is left.
  std::function<void()> check_interrupt = [] {};
};

}  // namespace loshu::host

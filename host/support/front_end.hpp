// All that the library needs from the program that uses it. The library itself prints nothing, and
// leaves the process's signals alone.
#pragma once

#include "support/files.hpp"

#include <functional>
#include <vector>

namespace loshu::host {

struct FrontEnd {
  fs::path worker_program;  // a loshu program of this same build
  fs::path bundled_plugins;
  int output = -1;  // the descriptor that gets a square for which no file is named
  std::vector<std::string> environment{};  // NAME=VALUE, for workers, unless this process has NAME

  std::function<void(std::string_view message)> say = [](auto) {};
  bool wants_notes = true;
  std::function<void(double fraction, std::string_view caption)> show_progress = [](auto, auto) {};
  // Runs a wait for a worker. An interrupt should not end the program meanwhile, but make
  // check_interrupt throw: that is called every few milliseconds, and the worker is then ended.
  std::function<void(const std::function<void()>&)> defer_interrupts = [](auto& wait) { wait(); };
  std::function<void()> check_interrupt = [] {};

  // Says something that is no warning, and that no result depends on.
  void note(std::string_view message) const {
    if (wants_notes) say(message);
  }
};

}  // namespace loshu::host

// What the host library needs from the program that uses it, such as the command line or the Python
// module. The library itself prints nothing, and leaves signals alone.
#pragma once

#include "support/files.hpp"

#include <functional>
#include <vector>

namespace loshu::host {

struct FrontEnd {
  fs::path worker_program;  // a loshu program of this same build
  fs::path bundled_plugins;
  int output = -1;                         // the file descriptor for a square when no file is named
  std::vector<std::string> environment{};  // NAME=VALUE for workers, unless NAME is set already

  // Shows the user a warning or other message.
  std::function<void(std::string_view message)> say = [](auto) {};
  bool wants_notes = true;
  // The progress of long work: an occasional message, and frequent updates for a progress bar.
  std::function<void(std::string_view message)> say_progress = [](auto) {};
  std::function<void(double fraction, std::string_view caption)> show_progress = [](auto, auto) {};
  // Calls `wait` with interrupts deferred. A signal then only makes check_interrupt throw, so that
  // workers and partial files are cleaned up.
  std::function<void(const std::function<void()>&)> defer_interrupts = [](auto& wait) { wait(); };
  std::function<void()> check_interrupt = [] {};
  // For a catch block, in work that has a result so far. If the exception came from an interrupt,
  // this lets the program go on, and returns true.
  std::function<bool()> dismiss_interrupt = [] { return false; };

  // Shows a remark that --quiet may hide.
  void note(std::string_view message) const {
    if (wants_notes) say(message);
  }
};

}  // namespace loshu::host

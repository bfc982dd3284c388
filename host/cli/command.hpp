// What the commands share.
#pragma once

#include "cli/arguments.hpp"
#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"
#include "config/plan.hpp"

#include <fmt/format.h>

namespace loshu::host {

inline constexpr int exit_ok = 0, exit_failed = 1, exit_bad_input = 2;

struct Command {
  std::string name, usage, summary;
  std::size_t least_words, most_words;
  Flags flags;
  std::vector<std::pair<std::string, std::string>> examples;  // the arguments, and what they do
  int (*run)(const Arguments&);                               // an Error is exit_bad_input
};

inline constexpr std::size_t any_number = ~std::size_t{0};

// Each is in the file of its name.
Command list_command();
Command generate_command();
Command compare_command();
Command run_command();
Command verify_command();
Command report_command();
Command diff_command();
Command merge_command();
Command plugin_new_command();
Command plugin_check_command();

// In main.cpp. The prefix is that of the install or the build tree.
fs::path program_path();
fs::path install_prefix();
FrontEnd front_end();

// A command's workers. While there are any, Ctrl-C unwinds, so that none is left behind.
struct Session {
  explicit Session(const WorkerOptions& options)
      : guard(!options.in_process), workers(front_end(), options) {}

  InterruptGuard guard;
  Workers workers;
};

// In experiment.cpp: the rest of `compare` and `run`, once there is a plan. Returns the exit
// status.
Flags experiment_flags();
int run_and_report(Plan plan, Workers& workers, const Arguments& arguments,
                   std::optional<fs::path> folder);

}  // namespace loshu::host

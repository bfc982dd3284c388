// What the commands share.
#pragma once

#include "cli/arguments.hpp"
#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"
#include "results/folder.hpp"

#include <fmt/format.h>

namespace loshu::host {

inline constexpr int exit_ok = 0, exit_failed = 1, exit_bad_input = 2, exit_stopped = 3;

// One subcommand. The help, the man page and completion are all made from these.
struct Command {
  std::string name, usage, summary;
  std::pair<std::size_t, std::size_t> word_count;  // the least and the most positional arguments
  Flags flags;
  std::vector<std::pair<std::string, std::string>> examples;  // the arguments, and what they do
  int (*run)(const Arguments&);  // returns the exit status; an Error gives exit_bad_input
  bool has_notes = true;         // it prints notes or progress, so --quiet is shown
};

inline constexpr std::size_t any_number = ~std::size_t{0};

std::vector<Command> all_commands();  // in program.cpp

// Each is defined in the file that is named after it.
Command list_command();
Command generate_command();
Command compare_command();
Command run_command();
Command verify_command();
Command solve_command();
Command count_command();
Command enumerate_command();
Command puzzle_command();
Command query_command();
Command report_command();
Command diff_command();
Command merge_command();
Command plugin_new_command();
Command plugin_check_command();
Command completion_command();

// For the shells' scripts: prints the possible completions of the last of these arguments.
void print_completions(Strings typed);

// These are in main.cpp.
const fs::path& program_path();
fs::path install_prefix();      // the folder above bin/, in an install or a build tree
std::string program_command();  // how the user would run this program from any folder
const FrontEnd& front_end();

inline void note(std::string_view message) { front_end().note(message); }

// It says nothing if the output was standard output.
inline void say_not_written(const std::optional<std::string>& file) {
  if (file) say(*file + " was not written");
}

inline void say_where_report_is(const fs::path& folder) {
  note("the report is " + (folder / html_name).string());
}

}  // namespace loshu::host

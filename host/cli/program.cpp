#include "cli/program.hpp"

#include "cli/help.hpp"
#include "support/atomic_file.hpp"
#include "support/escape.hpp"

#include <loshu/search.hpp>

#include <unistd.h>

#include <csignal>

namespace loshu::host {
namespace {

FrontEnd& own_front_end() {
  static FrontEnd front{.worker_program = program_path(),
                        .bundled_plugins = install_prefix() / LOSHU_PLUGIN_DIR,
                        .output = STDOUT_FILENO,
                        .say = say,
                        .say_progress = say,
                        .show_progress = show_progress,
                        .defer_interrupts = defer_interrupts,
                        .check_interrupt = check_interrupt,
                        .dismiss_interrupt = dismiss_interrupt};
  return front;
}

int run_command_line(const Command& command, const Strings& rest) try {
  const Arguments arguments(rest, command.flags);
  if (arguments.has("help")) {
    print_help(command);
    return exit_ok;
  }
  const Strings& words = arguments.words();
  const auto [least, most] = command.word_count;
  if (words.size() < least || words.size() > most)
    throw Error(fmt::format("{}; usage: loshu {} {}, as in 'loshu {} {}'",
                            words.size() > most ? fmt::format("unexpected '{}'", words[most])
                                                : "an argument is missing",
                            command.name, command.usage, command.name,
                            command.examples.front().first));

  if (arguments.has("quiet")) {
    own_front_end().wants_notes = false;
    own_front_end().say_progress = FrontEnd().say_progress;
    own_front_end().show_progress = FrontEnd().show_progress;
  }
  return command.run(arguments);
} catch (const UnknownFlag& flag) {
  throw Error(explain_unknown_flag(command, flag.typed));
}

// The build runs this, once the plugins are there.
int write_man_page(const fs::path& file) {
  unsetenv("LOSHU_PLUGIN_PATH");
  replace_file(file, man_page(Plugins(front_end()).catalogue()));
  return exit_ok;
}

bool asks_for_help(const std::string& word) {
  return word == "--help" || word == "-h" || word == "help";
}

int dispatch(Strings arguments) {
  if (arguments.size() == 2 && arguments[0] == "--write-man-page")
    return write_man_page(arguments[1]);
  if (arguments.size() > 1 && arguments[0] == "--complete") {
    print_completions({arguments.begin() + 1, arguments.end()});
    return exit_ok;
  }
  if (arguments == Strings{"--version"}) {
    put_line(fmt::format("loshu {} (plugin ABI {}.{}, {})", loshu_version, LOSHU_ABI_MAJOR,
                         LOSHU_ABI_MINOR, simd_target()));
    return exit_ok;
  }
  if (arguments.size() > 1 && asks_for_help(arguments[0])) {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }

  std::vector<Command> commands = all_commands();
  if (arguments.size() > 1 && arguments[0] == "plugin") {
    std::erase_if(commands,
                  [](const Command& command) { return !command.name.starts_with("plugin "); });
    arguments.erase(arguments.begin());
    if (!asks_for_help(arguments[0])) arguments[0].insert(0, "plugin ");
  }
  if (arguments.empty() || asks_for_help(arguments[0])) {
    print_overview(commands);
    return arguments.empty() ? exit_bad_input : exit_ok;
  }
  if (const std::string& first = arguments[0]; first.starts_with('-') || first == "version")
    throw Error(
        fmt::format("unknown command '{}'; {}", shortened(first, 80),
                    std::ranges::count(Strings{"version", "-v", "-V", "-version"}, first) > 0
                        ? did_you_mean({"--version"})
                        : "flags go after the command, as in 'loshu generate 5 -q'"));
  return run_command_line(commands[index_among("command", arguments[0], names_in(commands))],
                          {arguments.begin() + 1, arguments.end()});
}

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto make : {generate_command, compare_command, verify_command, solve_command,
                          count_command, enumerate_command, puzzle_command, list_command,
                          run_command, query_command, report_command, diff_command, merge_command,
                          plugin_new_command, plugin_check_command, completion_command}) {
    Command& command = commands.emplace_back(make());
    command.flags.push_back(
        {.name = "quiet,q",
         .value_name = "",
         .help = "print no progress or notes; only results, warnings and errors",
         .is_shown = command.has_notes});
    command.flags.push_back({"help,h", "", "show this"});
  }
  return commands;
}

const fs::path& program_path() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

fs::path install_prefix() { return program_path().parent_path().parent_path(); }

// A launcher, such as the one that pip installs, passes its own path as this program's name.
std::string program_command() {
  const fs::path name = program_invocation_name;
  const fs::path called = name.has_parent_path() ? fs::weakly_canonical(name) : program_path();
  const char* path = std::getenv("PATH");
  for (const std::string& folder : split(or_empty(path), ':'))
    if (std::error_code ignored; fs::equivalent(fs::path(folder) / "loshu", called, ignored))
      return "loshu";
  return shell_word(called.string());
}

const FrontEnd& front_end() { return own_front_end(); }

int run_program(int argc, char** argv) {
  if (argc == 2 && argv[1] == supervisor_argument) supervisor_main();
  catch_signals();
  reserve_standard_descriptors();
  try {
    const int status = dispatch({argv + 1, argv + argc});
    clear_progress();
    close_results();
    return status;
  } catch (const Interrupted& interrupted) {
    return die_interrupted(interrupted.signal);
  } catch (const FileError& error) {
    clear_progress();
    if (error.code == EPIPE) return die_by_signal(SIGPIPE);
    say(error.what());
  } catch (const Stopped& stopped) {
    say("stopped without an answer: " + with_advice(stopped));
    return exit_stopped;
  } catch (const Error& error) {
    say(with_advice(error));
  } catch (const std::exception& error) {
    say(error.what());
  }
  return exit_bad_input;
}

}  // namespace loshu::host

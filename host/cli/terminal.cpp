#include "cli/terminal.hpp"

#include "support/clock.hpp"
#include "support/escape.hpp"
#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <cstdio>

namespace loshu::host {
namespace {

bool is_decorated(int descriptor) {
  const char *no_colour = std::getenv("NO_COLOR"), *terminal = std::getenv("TERM");
  return isatty(descriptor) == 1 && (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::atomic<bool> bar_is_visible = false;

}  // namespace

bool has_colour() {
  static const bool answer = is_decorated(STDOUT_FILENO);
  return answer;
}

void put(std::string_view text) {
  // What goes down a pipe may reach the screen too.
  static const bool goes_to_file = lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 0;
  if (!goes_to_file) clear_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size())
    throw FileError("cannot write standard output");
}

void reserve_standard_descriptors() {
  // Input is opened for writing and output for reading, so that using one still fails.
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

void flush_results() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw FileError("cannot write standard output");
}

void close_results() {
  flush_results();
  File(STDOUT_FILENO, "standard output").close();
}

void say(std::string_view message) {
  clear_progress();
  std::fflush(stdout);
  std::fputs(fmt::format("loshu: {}\n", printable(message)).c_str(), stderr);
}

void show_progress(double fraction, std::string_view caption) {
  static const bool enabled = is_decorated(STDERR_FILENO);
  static const auto start = Clock::now();
  static auto last_drawn = start;
  const double elapsed = seconds_since(start);
  if (!enabled || elapsed < 0.3 || seconds_since(last_drawn) < 0.1) return;
  last_drawn = Clock::now();
  bar_is_visible = true;

  constexpr std::size_t length = 24;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string left = fraction > 0 && fraction < 1
                               ? format_seconds(std::ceil(elapsed / fraction - elapsed)) + " left"
                               : "";
  const std::string line = fmt::format(
      "[{:<{}}] {:3.0f}%  {:<14}{}", std::string(static_cast<std::size_t>(fraction * length), '='),
      length, std::floor(fraction * 100), left, printable(caption));
  std::fputs(fmt::format("\r{}\x1b[K", shortened(line, terminal_width - 1)).c_str(), stderr);
}

void clear_progress() {
  constexpr std::string_view erase_line = "\r\x1b[K";
  if (bar_is_visible) std::ignore = write(STDERR_FILENO, erase_line.data(), erase_line.size());
  bar_is_visible = false;
}

}  // namespace loshu::host

#include "python/call.hpp"

#include <pthread.h>
#include <pybind11/stl.h>

#include <thread>

namespace loshu::host {
namespace {

// The GIL guards these.
int active_calls = 0;
thread_local int calls_on_this_thread = 0;
std::optional<std::thread::id> exiting_thread;

void throw_if_exiting() {
  if (!exiting_thread || exiting_thread == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

// Whether the exception that is being handled is a KeyboardInterrupt.
bool is_keyboard_interrupt() try { throw; } catch (const py::error_already_set& error) {
  const py::gil_scoped_acquire held;
  return error.matches(PyExc_KeyboardInterrupt);
} catch (const std::exception&) {
  return false;
}

}  // namespace

ActiveCall::ActiveCall() {
  throw_if_exiting();
  ++active_calls;
  ++calls_on_this_thread;
}

ActiveCall::~ActiveCall() {
  --active_calls;
  --calls_on_this_thread;
}

void ActiveCall::end_all_at_exit() {
  // A forked child has only the thread that forked.
  pthread_atfork(nullptr, nullptr, [] { active_calls = calls_on_this_thread; });
  py::module_::import("atexit").attr("register")(py::cpp_function([] {
    constexpr double longest_wait = 10;  // a call may be blocked, as on a pipe
    exiting_thread = std::this_thread::get_id();
    for (const auto start = Clock::now();
         active_calls > 0 && seconds_since(start) < longest_wait;) {
      const py::gil_scoped_release released;
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }));
}

void ActiveCall::check_interrupt() {
  throw_if_exiting();
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

Options options_from(const py::dict& given, Strings flags) {
  Options options;
  if (given.empty()) return options;
  flags = flags + names_in(job_settings());
  flags.emplace_back("plugin_dir");
  for (const auto& [name, texts] : given) {
    std::string flag = flags[index_among("keyword", name.cast<std::string>(), flags)];
    std::ranges::replace(flag, '_', '-');
    // A keyword such as from_ ends in an underscore, as Python reserves its name.
    options.values[flag.ends_with('-') ? flag.substr(0, flag.size() - 1) : flag] =
        texts.cast<Strings>();
  }
  return options;
}

FrontEnd Call::front_end() {
  return {
      .worker_program = prefix / "bin/loshu",
      .bundled_plugins = prefix / LOSHU_PLUGIN_DIR,
      .environment = {"LOSHU_PYTHON=" + python.string()},
      .say =
          [this](std::string_view message) { messages_.emplace_back(printable(message), false); },
      .say_progress = [this](std::string_view message) { messages_.emplace_back(message, true); },
      .check_interrupt = [this] { check_interrupt(); },
      .dismiss_interrupt = is_keyboard_interrupt};
}

void Call::without_gil(const std::function<void()>& work) {
  std::exception_ptr failure;
  {
    const py::gil_scoped_release released;
    try {
      work();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  }
  pass_on_messages();
  if (failure) std::rethrow_exception(failure);
}

// Taking the GIL can mean a wait, so it is not done often.
void Call::check_interrupt() {
  constexpr double seconds_between = 0.05;
  if (seconds_since(last_checked_) < seconds_between) return;
  last_checked_ = Clock::now();
  const py::gil_scoped_acquire held;
  ActiveCall::check_interrupt();
  pass_on_messages();
}

void Call::pass_on_messages() {
  for (const auto& [message, is_progress] : std::exchange(messages_, {}))
    py::module_::import("loshu._errors").attr("pass_on")(message, is_progress);
}

}  // namespace loshu::host

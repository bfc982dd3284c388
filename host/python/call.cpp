#include "python/call.hpp"

#include <pybind11/stl.h>
#include <unistd.h>

namespace loshu::host {

Options options_from(const py::dict& given, Strings flags) {
  Options options;
  if (given.empty()) return options;
  flags = flags + names_in(all_settings());
  flags.emplace_back("plugin_dir");
  for (const auto& [name, texts] : given) {
    std::string flag = flags[index_among("keyword", name.cast<std::string>(), flags)];
    std::ranges::replace(flag, '_', '-');
    options.values[flag.ends_with('-') ? flag.substr(0, flag.size() - 1) : flag] =
        texts.cast<Strings>();
  }
  return options;
}

FrontEnd Call::front_end() {
  return {.worker_program = prefix / "bin/loshu",
          .bundled_plugins = prefix / LOSHU_PLUGIN_DIR,
          .environment = {"LOSHU_PYTHON=" + python.string()},
          .say = [this](std::string_view message) { messages_.push_back(printable(message)); },
          .check_interrupt = [this] { check_interrupt(); }};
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

// Only the main thread handles signals. Taking the GIL can mean a wait, so it is not done often.
void Call::check_interrupt() {
  constexpr double seconds_between = 0.05;
  if (seconds_since(last_checked_) < seconds_between) return;
  last_checked_ = Clock::now();
  if (gettid() != getpid()) return;
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  pass_on_messages();
}

void Call::pass_on_messages() {
  for (const std::string& message : std::exchange(messages_, {}))
    py::module_::import("loshu._errors").attr("pass_on")(message);
}

}  // namespace loshu::host

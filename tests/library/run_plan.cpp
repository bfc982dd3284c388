// A second front end, with no command line: it runs a plan through the host library, stores it in
// ./results, and prints nothing. The messages that it is handed go to ./messages.txt.
#include "config/config.hpp"
#include "report/reports.hpp"
#include "runner/run.hpp"
#include "support/atomic_file.hpp"

#include <csignal>

using namespace loshu::host;

namespace {

constexpr const char* study = R"(
experiments:
  - name: study
    orders: 5..6
    methods: [siamese, crashes, {method: lux, params: {base: [siamese, ij-latin]}}]
)";

bool has_default_action(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL;
}

}  // namespace

int main() try {
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) std::signal(signal, SIG_DFL);
  std::string messages;
  bool signals_untouched = true;
  const FrontEnd front_end{.worker_program = LOSHU_PROGRAM,
                           .bundled_plugins = LOSHU_BUILT_PLUGINS,
                           .say = [&](std::string_view message) { (messages += message) += '\n'; },
                           .check_interrupt =
                               [&] {
                                 signals_untouched &= std::ranges::all_of(
                                     std::array{SIGINT, SIGTERM, SIGPIPE}, has_default_action);
                               }};
  Plugins plugins(front_end, {{LOSHU_TEST_PLUGINS "/crashes", LOSHU_TEST_PLUGINS "/wrong-abi"}});

  Manifest manifest{Config(study, "study.yaml").plan(plugins.catalogue())};
  Reports reports(manifest, "results");
  const auto locked =
      run_plan(manifest, plugins,
               {.folder = "results", .on_record = [&](const Record& job) { reports.add(job); }});
  reports.finish();
  replace_file("messages.txt", messages);
  return signals_untouched ? 0 : 1;
} catch (const std::exception&) {
  return 2;
}

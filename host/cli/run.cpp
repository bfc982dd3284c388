#include "cli/command.hpp"
#include "config/config.hpp"

namespace loshu::host {
namespace {

int run_config(const Arguments& arguments) {
  const fs::path path = arguments.words()[0];
  const Config config(read_file(path, largest_config + 1), path);
  Session session(arguments.worker_options(config.plugin_dirs()));
  Plan plan = config.plan(session.workers.catalogue());
  const fs::path folder = arguments.value("output").value_or(fs::path("results") / plan.name);
  return run_and_report(std::move(plan), session.workers, arguments, folder);
}

}  // namespace

Command run_command() {
  return {"run",
          "CONFIG [-o DIR]",
          "Run the experiments in a YAML config",
          1,
          1,
          Flags{{"output,o", "DIR", "the results folder (default: results/<config name>)"}} +
              experiment_flags(),
          {{"configs/lesson.yaml", "run a config, and write results/lesson/report.html"},
           {"sweep.yaml --dry-run", "check it and show its plan"},
           {"sweep.yaml --resume", "go on after an interruption"},
           {"sweep.yaml --shard 2/8", "the second of eight shares"}},
          run_config};
}

}  // namespace loshu::host

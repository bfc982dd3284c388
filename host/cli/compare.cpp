#include "cli/command.hpp"

namespace loshu::host {
namespace {

int compare(const Arguments& arguments) {
  Session session(arguments.worker_options());
  Plan plan =
      plan_comparison(session.workers.catalogue(), arguments.words()[0], arguments.all("method"));
  return run_and_report(std::move(plan), session.workers, arguments, arguments.value("output"));
}

}  // namespace

Command compare_command() {
  return {
      "compare",
      "ORDERS [-m METHOD]... [-o DIR]",
      "Run methods at the same orders, and compare them",
      1,
      1,
      Flags{{"method,m", "METHOD...", "such as lux,strachey or lux:base=ij-latin (default: all)"},
            {"output,o", "DIR", "store the records and a report here"}} +
          experiment_flags(),
      {{"10", "every method that covers order 10, side by side"},
       {"3..500 -o results/sweep", "a sweep, with a report"},
       {"6..50:4 -m lux -m lux:base=ij-latin", "one method with two bases"},
       {"4096 -m swap,matlab --repeats 9 --properties none", "a fair race"}},
      compare};
}

}  // namespace loshu::host

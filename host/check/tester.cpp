#include "check/tester.hpp"

#include "squares/coverage.hpp"
#include "support/clock.hpp"

namespace loshu::host {
namespace {

Job job_at(const PluginTester& tester, u64 order) {
  return {tester.variant, order, tester.settings};
}

template <class Request>
Request with_time_limit(const PluginTester& tester, Request request) {
  constexpr double small_order_seconds = 10;
  Job& job = request.job;
  if (job.order <= tester.bound && !job.settings.timeout)
    job.settings.timeout = small_order_seconds;
  return request;
}

TestRun probe_parts(const PluginTester& tester, u64 order, ProbePart::Test test,
                    std::initializer_list<Rect> parts) {
  const Job job = job_at(tester, order);
  for (const Rect part : parts)
    if (const auto reply = tester.plugins.ask(ProbePart{job, test, part}); !reply.passed())
      return {{job, reply, {}}, reply.answer.value_or(part)};
  return {{job, {}, {}}};
}

}  // namespace

TestRun PluginTester::verify(u64 order) const {
  TestRun test_run{
      plugins.run_job(with_time_limit(*this, Verify{job_at(*this, order), order <= bound}))};
  test_run.settings = settings;
  return test_run;
}

TestRun PluginTester::verify_in_new_worker(const Record& earlier) const {
  plugins.kill_idle_workers(method.name);
  TestRun alone = verify(earlier.order);
  if (alone.passed() && alone.verdict && earlier.verdict &&
      alone.verdict->digest == earlier.verdict->digest)
    return alone;
  alone.reason = (alone.passed() ? "run alone it gives another square than after other jobs"
                                 : alone.reason + "; yet it passed after other jobs") +
                 "; keep nothing from one square to the next, as a static variable does";
  if (!alone.failed()) alone.status = Status::fail;
  return alone;
}

TestRun PluginTester::probe_tiling(u64 order, u64 other_order) const {
  const Job job = job_at(*this, order);
  return {{job, plugins.ask(with_time_limit(*this, ProbeTiling{job, other_order})), {}}};
}

std::optional<TestRun> PluginTester::explain(u64 order) const {
  const Job job = job_at(*this, order);
  const auto reply = plugins.ask(with_time_limit(*this, Explain{job}));
  if (reply.passed() && !reply.answer.has_stages) return std::nullopt;
  return TestRun{{job, reply, {}}, {}, true};
}

// Writers ask for whole rows, up to 32,768 cells; a method may ask its base for any shape.
TestRun PluginTester::probe_shapes(u64 order) const {
  const u64 n = order, length = std::min<u64>(n, 32'768), side = std::min<u64>(n, 600);
  const u64 band = std::min<u64>(n, 8);
  return probe_parts(*this, order, ProbePart::Test::same_cells,
                     {{0, 0, 1, length},
                      {n - band, n - length, band, length},
                      {0, 0, length, 1},
                      {n - length, n - band, length, band},
                      {(n - side) / 2, (n - side) / 2, side, side}});
}

TestRun PluginTester::probe_lines(u64 order) const {
  const u64 n = order;
  return probe_parts(*this, order, ProbePart::Test::line_sum,
                     {{0, 0, 1, n},
                      {0, 0, n, 1},
                      {n / 2, 0, 1, n},
                      {0, n / 2, n, 1},
                      {n - 1, 0, 1, n},
                      {0, n - 1, n, 1}});
}

TestRuns PluginTester::verify_each_order() const {
  constexpr double max_seconds_on_faults = 2;
  TestRuns test_runs;
  double seconds_on_faults = 0;
  for (u64 order = 1; order <= bound; ++order) {
    const auto start = Clock::now();
    const TestRun tried = verify(order);
    if (tried.is_fault()) seconds_on_faults += seconds_since(start);
    if (!tried.is_unsupported()) test_runs.push_back(tried);
    if (tried.status == Status::timeout || tried.status == Status::out_of_memory ||
        seconds_on_faults > max_seconds_on_faults) {
      test_runs.back().stopped_early = order < bound;
      break;
    }
  }
  return test_runs;
}

std::optional<u64> PluginTester::next_supported(u64 from, u64 to) const {
  for (u64 order = from; order <= to; ++order)
    if (!ask_claims(plugins, job_at(*this, order)).is_unsupported()) return order;
  return std::nullopt;
}

}  // namespace loshu::host

#include "check/tester.hpp"

#include "squares/coverage.hpp"
#include "support/clock.hpp"

#include <cmath>

namespace loshu::host {
namespace {

Job job_at(const PluginTester& tester, Shape shape) {
  return {tester.variant, shape, tester.settings};
}

template <class Request>
Request with_time_limit(const PluginTester& tester, Request request) {
  constexpr double small_order_seconds = 10;
  Job& job = request.job;
  if (job.shape.side() <= tester.bound && !job.settings.timeout)
    job.settings.timeout = small_order_seconds;
  return request;
}

TestRun probe_parts(const PluginTester& tester, Shape shape, ProbePart::Test test,
                    std::initializer_list<Rect> parts) {
  const Job job = job_at(tester, shape);
  for (const Rect part : parts)
    if (const auto reply = tester.plugins.ask(ProbePart{job, test, part}); !reply.passed())
      return {{job, reply, {}}, reply.answer.value_or(part)};
  return {{job, {}, {}}};
}

}  // namespace

Shapes shapes_up_to(u64 bound, ShapeKinds kinds) {
  const u64 max_cells = std::min(bound * bound * bound, u64{1} << 24);
  Shapes shapes;
  const auto add = [&](Shape shape) {
    const bool fits = shape.is_square() || shape.cell_count() <= max_cells;
    if (fits && (shape.kind() & kinds) != 0 && !why_none_exists(shape, {})) shapes.push_back(shape);
    return fits;
  };
  for (unsigned dimensions = 2; dimensions <= max_dimensions; ++dimensions)
    for (u64 order = 1; order <= bound && add(Shape::cube(order, dimensions));) ++order;
  for (u64 longer = 2; longer <= bound && (kinds & LOSHU_RECTANGLES) != 0; ++longer) {
    for (u64 shorter = 2; shorter < longer; ++shorter) {
      add(Shape::rectangle(shorter, longer));
      add(Shape::rectangle(longer, shorter));
    }
  }
  return shapes;
}

Shape resized(Shape like, u64 order) {
  return like.is_rectangle() ? Shape::rectangle(std::max<u64>(order, 5) - 4, order)
                             : Shape::cube(order, like.dimensions());
}

u64 order_with_cells(Shape like, unsigned bits) {
  return static_cast<u64>(std::ceil(std::exp2(static_cast<double>(bits) / like.dimensions())));
}

TestRun PluginTester::verify(Shape shape) const {
  TestRun test_run{
      plugins.run_job(with_time_limit(*this, Verify{job_at(*this, shape), shape.side() <= bound}))};
  test_run.settings = settings;
  return test_run;
}

TestRun PluginTester::verify_in_new_worker(const Record& earlier) const {
  plugins.kill_idle_workers(method.name);
  TestRun alone = verify(earlier.shape);
  if (alone.passed() && alone.verdict && earlier.verdict &&
      alone.verdict->digest == earlier.verdict->digest)
    return alone;
  alone.reason = (alone.passed() ? "run alone it gives another " + noun_for(earlier.shape.kind()) +
                                       " than after other jobs"
                                 : alone.reason + "; yet it passed after other jobs") +
                 "; keep nothing from one square to the next, as a static variable does";
  if (!alone.failed()) alone.status = Status::fail;
  return alone;
}

TestRun PluginTester::probe_tiling(Shape shape, Shape other_shape) const {
  const Job job = job_at(*this, shape);
  return {{job, plugins.ask(with_time_limit(*this, ProbeTiling{job, other_shape})), {}}};
}

std::optional<TestRun> PluginTester::explain(Shape shape) const {
  const Job job = job_at(*this, shape);
  const auto reply = plugins.ask(with_time_limit(*this, Explain{job}));
  if (reply.passed() && !reply.answer.has_stages) return std::nullopt;
  return TestRun{{job, reply, {}}, {}, true};
}

// Writers ask for whole rows, up to 32,768 cells; a method may ask its base for any shape.
TestRun PluginTester::probe_long_tiles(Shape shape) const {
  const u64 m = shape.layer_rows(), n = shape.side(), end = shape.sheet().rows,
            least = std::min(m, n);
  const u64 length = std::min<u64>(least, 32'768), side = std::min<u64>(least, 600),
            band = std::min<u64>(least, 8);
  return probe_parts(*this, shape, ProbePart::Test::same_cells,
                     {{0, 0, 1, length},
                      {end - band, n - length, band, length},
                      {0, 0, length, 1},
                      {end - length, n - band, length, band},
                      {(m - side) / 2, (n - side) / 2, side, side}});
}

TestRun PluginTester::probe_lines(Shape shape) const {
  const u64 m = shape.layer_rows(), n = shape.side(), end = shape.sheet().rows;
  return probe_parts(*this, shape, ProbePart::Test::line_sum,
                     {{0, 0, 1, n},
                      {0, 0, m, 1},
                      {end / 2, 0, 1, n},
                      {shape.layers() / 2 * m, n / 2, m, 1},
                      {end - 1, 0, 1, n},
                      {end - m, n - 1, m, 1}});
}

TestRuns PluginTester::verify_each_shape() const {
  constexpr double max_seconds_on_faults = 2;
  TestRuns test_runs;
  double seconds_on_faults = 0;
  const Shapes shapes = shapes_up_to(bound, method.shapes);
  for (const Shape shape : shapes) {
    const auto start = Clock::now();
    const TestRun tried = verify(shape);
    if (tried.is_fault()) seconds_on_faults += seconds_since(start);
    if (!tried.is_unsupported()) test_runs.push_back(tried);
    if (tried.status == Status::timeout || tried.status == Status::out_of_memory ||
        seconds_on_faults > max_seconds_on_faults) {
      test_runs.back().stopped_early = shape != shapes.back();
      break;
    }
  }
  return test_runs;
}

std::optional<Shape> PluginTester::next_supported(Shape like, u64 from, u64 to) const {
  for (u64 order = from; order <= to; ++order)
    if (const Shape shape = resized(like, order);
        !ask_claims(plugins, job_at(*this, shape)).is_unsupported())
      return shape;
  return std::nullopt;
}

}  // namespace loshu::host

// `plugin check`: the ways to test one plugin, and the checks that are made of them.
#pragma once

#include "scheduler/plugins.hpp"

namespace loshu::host {

// The record of one test at one shape, with what is needed to reproduce a failure.
struct TestRun : Record {
  std::optional<Rect> window{};  // a part of the square that shows the failure
  bool tests_stages = false;     // it tested --explain
  bool stopped_early = false;    // no higher shape was tried after it
};
using TestRuns = std::vector<TestRun>;

// The shapes of these kinds with no side over the bound, one kind after another. Hypercubes go only
// as far as a cube's number of cells, and all but squares only to 2^24 cells.
Shapes shapes_up_to(u64 bound, ShapeKinds kinds);

// A shape of the same kind and dimensions with this order. A rectangle gets so many columns, and 4
// rows fewer.
Shape resized(Shape like, u64 order);

// The least order at which a shape like this has 2^bits cells.
u64 order_with_cells(Shape like, unsigned bits);

// Runs single tests on one variant of a method.
struct PluginTester {
  Plugins& plugins;
  const MethodInfo& method;
  Variant variant;
  Settings settings;
  u64 bound;  // as for shapes_up_to

  // A method that declares its calls to be costly, as any in Python does, gets lighter checks.
  bool is_slow() const { return method.call_cost > 0; }

  // Runs it as an ordinary job.
  TestRun verify(Shape shape) const;
  // Fails unless a new worker gives the same square as `earlier`.
  TestRun verify_in_new_worker(const Record& earlier) const;
  // Tests that the cells do not depend on how they are asked for.
  TestRun probe_tiling(Shape shape, Shape other_shape) const;
  std::optional<TestRun> explain(Shape shape) const;  // nothing if it shows no stage at this shape
  // These two test parts of a large square, and stop at the first part that fails.
  TestRun probe_long_tiles(Shape shape) const;
  TestRun probe_lines(Shape shape) const;  // six whole lines

  // Verifies each supported shape up to the bound. It stops early after a hang, a lack of memory,
  // or two seconds spent on other faults.
  TestRuns verify_each_shape() const;

  // The first supported shape that is `like` resized to one of from..to.
  std::optional<Shape> next_supported(Shape like, u64 from, u64 to) const;
};

// One line of the output, such as "ok  claims".
struct CheckResult {
  enum class Mark { pass, fail, skip };
  std::string name;
  Mark mark;
  std::string note;
  std::optional<TestRun> failure{};  // at the smallest shape found
  Shapes tried_shapes{};
  Shapes failing_shapes{};  // set only if every shape was tried in turn
  bool was_cut_short = false;
};

// In checks.cpp. `runs` is from verify_each_shape. It calls `report` as each check finishes.
void run_checks(const PluginTester& tester, const TestRuns& runs,
                const std::function<void(const CheckResult&)>& report);

// In measure_checks.cpp: the same for a measure, at shapes up to `bound`. It returns what it
// observed besides, by topic.
ByName<Strings> check_measure(Plugins& plugins, const MeasureInfo& measure,
                              const Settings& settings, u64 bound,
                              const std::function<void(const CheckResult&)>& report);

// In speed.cpp and novelty.cpp, for a plugin that passed: how fast it is, and whether its squares
// are new.
std::string describe_speed(const PluginTester& tester, const TestRuns& runs);
Strings describe_novelty(const PluginTester& tester, const TestRuns& runs);

}  // namespace loshu::host

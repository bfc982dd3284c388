// `plugin check` for a measure.
#include "check/tester.hpp"

#include <loshu/search.hpp>

#include "squares/measurer.hpp"
#include "support/clock.hpp"

#include <fmt/format.h>

#include <numeric>

namespace loshu::host {
namespace {

// A square, and what the measure gave for it.
struct Trial {
  std::string name;  // "a square of zeros"
  Shape shape;
  std::vector<i64> cells;
  std::optional<Number> value{};
  Outcome outcome{};
  double seconds = 0;

  Matrix square() const { return {shape, std::span(cells)}; }
  std::string result() const { return value ? value->text() : outcome.describe(); }
};
using Trials = std::vector<Trial>;

Trial counting_trial(Shape shape, i64 first) {
  std::vector<i64> cells(shape.cell_count());
  std::iota(cells.begin(), cells.end(), first);
  return {fmt::format("a {} {}that counts up from {}", noun_for(shape.kind()),
                      shape.is_square() ? "" : "of " + title_of(shape) + " ", first),
          shape, cells};
}

Trial typical_trial(Shape shape) {
  if (!shape.is_square()) return counting_trial(shape, 1);
  const u64 order = shape.side();
  const auto cells = order == 1 ? std::vector{1U} : random_square(order, 0);
  return {order == 1 ? "the square of order 1"
                     : fmt::format("the square that -m random builds at order {}", order),
          shape,
          {cells.begin(), cells.end()}};
}

// `verify --measure` gives a measure whatever is in the user's file.
Trials non_magic_trials(Shape shape) {
  return {
      {"a " + noun_for(shape.kind()) + " of zeros", shape, std::vector<i64>(shape.cell_count())},
      counting_trial(shape, -static_cast<i64>(shape.side())),
      {"a square of order 2", 2, {4, 1, 3, 2}}};
}

class MeasureChecker {
 public:
  MeasureChecker(Plugins& plugins, const MeasureInfo& measure, Settings settings)
      : plugins_(plugins),
        measure_(measure),
        measurer_(plugins, with_measure(std::move(settings))) {}

  Trial run(Trial trial) const {
    MeasureResults results;
    const auto start = Clock::now();
    measurer_.measure_one(SquareToMeasure::of(trial.square(), results));
    trial.seconds = seconds_since(start);
    trial.value = results.values.front().value;
    trial.outcome = results.errors.empty() ? Outcome{} : results.errors.front().value;
    return trial;
  }

  // It stops at a fault, or when the orders get slow.
  Trials run_each_shape(const Shapes& shapes) const {
    constexpr double slow_seconds = 0.5;
    Trials trials;
    for (const Shape shape : shapes) {
      const Trial& last = trials.emplace_back(run(typical_trial(shape)));
      if (last.outcome.is_fault() || (shape.cell_count() > 64 && last.seconds > slow_seconds))
        break;
    }
    return trials;
  }

  CheckResult check_same_value(const Trials& trials) const {
    plugins_.kill_idle_workers(measure_.name);
    for (auto first = trials.rbegin(); first != trials.rend(); ++first) {
      if (first->shape.cell_count() > 1024 && first != trials.rbegin()) continue;
      if (const Trial again = run(*first); again.value != first->value)
        return {"same-value", CheckResult::Mark::fail,
                fmt::format("for {} it gave {}, and later {}; the value must depend on the cells "
                            "alone",
                            first->name, first->result(), again.result())};
    }
    return {"same-value", CheckResult::Mark::pass, "in a new worker, with the orders reversed"};
  }

  // `enumerate --where` tests one square of each class, so its user needs to know this.
  std::string describe_symmetry(const Trials& trials) const {
    if (!measure_.takes(LOSHU_SQUARES)) return "not looked at: it takes no squares";
    u64 tried = 0;
    for (const Trial& trial : trials) {
      const u64 order = trial.shape.side();
      if (!trial.value || !trial.shape.is_square() || order < 3 || order > 8) continue;
      const Matrix square = trial.square();
      for (unsigned number = 1; number < aspect_count; ++number) {
        const Trial turned =
            run({"", trial.shape, cells_of(AspectView(square, Aspect::numbered(number)))});
        if (!turned.value || !is_close(*turned.value, *trial.value))
          return "rotating or reflecting a square can change its value";
      }
      ++tried;
    }
    return tried == 0 ? "not looked at: it gave no value at orders 3 to 8"
                      : "rotating or reflecting changed none of " + pluralize(tried, "value");
  }

 private:
  Settings with_measure(Settings settings) const {
    constexpr double default_seconds = 10;
    settings.measures = {measure_.name};
    settings.timeout = settings.timeout.value_or(default_seconds);
    return settings;
  }

  Plugins& plugins_;
  const MeasureInfo& measure_;
  Measurer measurer_;
};

CheckResult check_no_fault(const MeasureInfo& measure, const char* name, const Trials& trials,
                           std::string note) {
  for (const Trial& trial : trials)
    if (trial.outcome.is_fault())
      return {name, CheckResult::Mark::fail,
              fmt::format("for {}: {}; if such a square has no value, decline it: {}", trial.name,
                          trial.result(),
                          measure.bridge ? "raise NotImplementedError(\"why\")"
                                         : "call decline, or in C fail with LOSHU_UNSUPPORTED")};
  return {name, CheckResult::Mark::pass, std::move(note)};
}

CheckResult check_measured_shapes(const MeasureInfo& measure, const Trials& trials, bool has_all) {
  if (trials.empty()) return {"orders", CheckResult::Mark::fail, "it takes no shape up to --up-to"};
  Shapes with_value;
  for (const Trial& trial : trials)
    if (trial.value) with_value.push_back(trial.shape);
  const Trial& last = trials.back();
  if (with_value.empty() && !last.outcome.is_fault())
    return {"orders", CheckResult::Mark::fail, "it declined every square: " + last.outcome.reason};
  return check_no_fault(measure, "orders", trials,
                        (with_value.empty() ? "" : "a value at " + some_shapes(with_value)) +
                            (!has_all ? "; no more were tried, as it is slow" : ""));
}

bool is_large_integer(const Number& number) {
  const auto* integer = std::get_if<i64>(&number.value);
  return integer != nullptr ? is_too_large_for_json(*integer) : !number.is_real();
}

CheckResult check_integers(const MeasureInfo& measure, const Trials& trials) {
  for (const Trial& trial : trials)
    if (!measure.has_large_integers && trial.value && is_large_integer(*trial.value))
      return {"integers", CheckResult::Mark::fail,
              fmt::format(
                  "for {} it gave {}, which is past 2^53; set its large_integers, so that "
                  "JSON has all its values in one form, and see that it never overflows 64 bits",
                  trial.name, trial.value->brief())};
  return {"integers", CheckResult::Mark::pass,
          measure.has_large_integers ? "it says that they can pass 2^53" : "none passed 2^53"};
}

}  // namespace

ByName<Strings> check_measure(Plugins& plugins, const MeasureInfo& measure,
                              const Settings& settings, u64 bound,
                              const std::function<void(const CheckResult&)>& report) {
  using enum CheckResult::Mark;
  const MeasureChecker checker(plugins, measure, settings);
  report({"description", measure.summary.empty() ? fail : pass,
          measure.summary.empty() ? "it has no summary" : "complete"});
  Shapes tried = shapes_up_to(bound, measure.shapes);
  std::erase_if(tried, [&](Shape shape) { return !measure.takes_shape(shape); });
  const Trials trials = checker.run_each_shape(tried);
  const CheckResult shapes = check_measured_shapes(measure, trials, trials.size() == tried.size());
  report(shapes);
  if (shapes.mark == fail) return {};

  Trials others =
      non_magic_trials(measure.takes(LOSHU_SQUARES) ? std::min<u64>(measure.largest_order, 5)
                                                    : take_first(tried, 3).back());
  for (Trial& trial : others) trial = checker.run(trial);
  report(check_no_fault(measure, "any-square", others,
                        "no fault on " + plural_for(measure.shapes) + " that are not magic"));
  report(checker.check_same_value(trials));
  report(check_integers(measure, trials));

  Strings values;
  for (const Trial& trial : trials)
    if (trial.value && trial.shape.side() > 1 && values.size() < 4)
      values.push_back(trial.value->brief() + " at " + title_of(trial.shape));
  ByName<Strings> remarks;
  if (!values.empty())
    remarks["values"] = {join(values) + (measure.takes(LOSHU_SQUARES) ? ", with -m random"
                                                                      : ", counting up from 1")};
  remarks["symmetry"] = {checker.describe_symmetry(trials)};
  const Trial timed = checker.run(trials.back());
  remarks["speed"] = {format_seconds(timed.seconds) + " at " + title_of(timed.shape)};
  return remarks;
}

}  // namespace loshu::host

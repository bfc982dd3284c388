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
  u64 order;
  std::vector<i64> cells;
  std::optional<Number> value{};
  Outcome outcome{};
  double seconds = 0;

  Matrix square() const { return {order, std::span(cells)}; }
  std::string result() const { return value ? value->text() : outcome.describe(); }
};
using Trials = std::vector<Trial>;

Trial magic_trial(u64 order) {
  const auto cells = order == 1 ? std::vector{1U} : random_square(order, 0);
  return {order == 1 ? "the square of order 1"
                     : fmt::format("the square that -m random builds at order {}", order),
          order,
          {cells.begin(), cells.end()}};
}

// `verify --measure` gives a measure whatever is in the user's file.
Trials other_trials(u64 order) {
  std::vector<i64> counting(order * order);
  std::iota(counting.begin(), counting.end(), -static_cast<i64>(order));
  return {{"a square of zeros", order, std::vector<i64>(order * order)},
          {fmt::format("a square that counts up from -{}", order), order, counting},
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
  Trials run_each_order(u64 bound) const {
    constexpr double slow_seconds = 0.5;
    Trials trials;
    for (u64 order = 1; order <= bound; order += order == 1 ? 2 : 1) {
      const Trial& last = trials.emplace_back(run(magic_trial(order)));
      if (last.outcome.is_fault() || (order > 8 && last.seconds > slow_seconds)) break;
    }
    return trials;
  }

  CheckResult check_same_value(const Trials& trials) const {
    plugins_.kill_idle_workers(measure_.name);
    for (auto first = trials.rbegin(); first != trials.rend(); ++first) {
      if (first->order > 32 && first != trials.rbegin()) continue;
      if (const Trial again = run(*first); again.value != first->value)
        return {"same-value", CheckResult::Mark::fail,
                fmt::format("for {} it gave {}, and later {}; the value must depend on the cells "
                            "alone",
                            first->name, first->result(), again.result())};
    }
    return {"same-value", CheckResult::Mark::pass, "in a new worker, with the orders reversed"};
  }

  // It decides whether `enumerate --where` speaks for a square's rotations and reflections too.
  std::string describe_symmetry(const Trials& trials) const {
    u64 tried = 0;
    for (const Trial& trial : trials) {
      if (!trial.value || trial.order < 3 || trial.order > 8) continue;
      const Matrix square = trial.square();
      for (unsigned number = 1; number < aspect_count; ++number) {
        const Trial turned =
            run({"", trial.order, cells_of(AspectView(square, Aspect::numbered(number)))});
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

CheckResult check_measured_orders(const MeasureInfo& measure, const Trials& trials, u64 bound) {
  std::vector<u64> with_value;
  for (const Trial& trial : trials)
    if (trial.value) with_value.push_back(trial.order);
  const Trial& last = trials.back();
  if (with_value.empty() && !last.outcome.is_fault())
    return {"orders", CheckResult::Mark::fail, "it declined every square: " + last.outcome.reason};
  return check_no_fault(
      measure, "orders", trials,
      (with_value.empty() ? "" : "a value at " + some_orders(with_value)) +
          (last.order < bound && bound > 2 ? "; no more were tried, as it is slow" : ""));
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
  bound = std::min(bound, measure.largest_order);
  const Trials trials = checker.run_each_order(bound);
  const CheckResult orders = check_measured_orders(measure, trials, bound);
  report(orders);
  if (orders.mark == fail) return {};

  Trials others = other_trials(std::min<u64>(measure.largest_order, 5));
  for (Trial& trial : others) trial = checker.run(trial);
  report(check_no_fault(measure, "any-square", others, "no fault on squares that are not magic"));
  report(checker.check_same_value(trials));
  report(check_integers(measure, trials));

  Strings values;
  for (const Trial& trial : trials)
    if (trial.value && trial.order > 1 && values.size() < 4)
      values.push_back(fmt::format("{} at order {}", trial.value->brief(), trial.order));
  ByName<Strings> remarks;
  if (!values.empty()) remarks["values"] = {join(values) + ", with -m random"};
  remarks["symmetry"] = {checker.describe_symmetry(trials)};
  const Trial timed = checker.run(trials.back());
  remarks["speed"] = {fmt::format("{} at order {}", format_seconds(timed.seconds), timed.order)};
  return remarks;
}

}  // namespace loshu::host

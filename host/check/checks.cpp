// `plugin check` for a method. The caller has already checked that the file loads.
//
//   description   It has a plain name, a summary, its orders in words, and help for each parameter.
//   orders        Each supported shape up to --up-to is normal and magic.
//   large-orders  So are a few large ones. At huge ones, six whole lines have the right sum.
//   claims        Every claim holds.
//   parameters    `orders` and `claims` pass for each value of each parameter that has choices.
//   same-cells    Cells do not depend on tile shape, order of calls, threads, earlier jobs or
//                 another open square. Its crossings agree with its tiles.
//   bounds        It writes every cell of a tile, and nothing beside it.
//   stages        Its stages, if it has any, end in its square.
#include "check/tester.hpp"
#include "support/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using Mark = CheckResult::Mark;
using Test = TestRun (PluginTester::*)(Shape shape) const;

bool is_failed_run(const Record& record) { return record.failed(); }

// Whether the square is normal and magic, but lacks a property that the method claims.
bool claims_falsely(const Record& record) {
  return record.verdict && record.verdict->holds.has_all(normal_magic) &&
         std::ranges::any_of(record.verdict->problems,
                             [](const Problem& one) { return one.is(Problem::Kind::claim); });
}

bool has_unstable_cells(const Record& record) {
  return record.failed() && record.cause != Cause::overrun;
}

bool is_wrong(const Record& record) { return record.failed() && !claims_falsely(record); }

// Tiles start zeroed, so a 0 is a cell that was not written, unless the values are 0, 1, 2, ...
bool misses_bounds(const Record& record) {
  return record.cause == Cause::overrun ||
         (record.verdict && !record.verdict->holds.has(Property::consecutive) &&
          std::ranges::count(record.verdict->problems, "0", &Problem::value) > 0);
}

using IsBad = bool (*)(const Record&);

CheckResult judge(std::string name, const TestRuns& records, IsBad is_bad, std::string note) {
  const auto bad = std::ranges::find_if(records, is_bad);
  if (bad == records.end()) return {std::move(name), Mark::pass, std::move(note)};
  return {std::move(name), Mark::fail, "", *bad};
}

CheckResult judge_shapes(std::string name, const TestRuns& runs, IsBad is_bad, std::string note) {
  CheckResult result = judge(std::move(name), runs, is_bad, std::move(note));
  for (const TestRun& record : runs) {
    result.tried_shapes.push_back(record.shape);
    if (is_bad(record)) result.failing_shapes.push_back(record.shape);
    result.was_cut_short = record.stopped_early;
  }
  return result;
}

std::string shapes_of(const TestRuns& records) {
  Shapes shapes(records.size());
  std::ranges::transform(records, shapes.begin(), &Record::shape);
  return kinds_of(shapes) == LOSHU_SQUARES ? some_shapes(shapes) : describe_shapes(shapes);
}

CheckResult check_description(const MethodInfo& method) {
  Strings faults;
  if (!is_plain_name(method.name))
    faults.emplace_back("its name should be lower-case letters, digits and hyphens");
  if (method.summary.empty()) faults.emplace_back("it has no summary");
  if (method.orders.empty()) faults.emplace_back("it does not say in words which orders it covers");
  for (const ParameterInfo& parameter : method.parameters) {
    if (parameter.help.empty())
      faults.push_back(fmt::format("the parameter '{}' has no help", parameter.name));
    if (std::ranges::count(method.parameters, parameter.name, &ParameterInfo::name) > 1)
      faults.push_back(fmt::format("the parameter '{}' is declared twice", parameter.name));
  }
  return {"description", faults.empty() ? Mark::pass : Mark::fail,
          faults.empty() ? "complete" : join(faults, "; ")};
}

// Bisects between an order that passes and one that fails, for a smaller failing order.
TestRun narrow_down(const PluginTester& tester, Test test, u64 good, TestRun bad) {
  constexpr u64 reach = 64;
  for (u64 high = bad.shape.side(); high - good > 1 && bad.status != Status::timeout;) {
    const u64 middle = good + (high - good) / 2;
    const auto shape = tester.next_supported(bad.shape, middle, std::min(high - 1, middle + reach));
    TestRun tried = shape ? (tester.*test)(*shape) : TestRun{};
    if (shape && !tried.failed()) {
      good = shape->side();
      continue;
    }
    high = middle;
    if (shape) bad = std::move(tried);
  }
  return bad;
}

// Verifies whole squares near orders 1,024 and 4,096; a slow method skips the second. Values pass
// 32 bits at order 65,536, so near orders 2^17 and 2^20 it sums a few lines, which shows an
// overflow in a moment. Other shapes get as many cells. It adds the runs that pass to the lists,
// and returns any that fails.
std::optional<TestRun> try_large(const PluginTester& tester, Shape like, TestRuns& whole,
                                 TestRuns& sampled) {
  struct Stage {
    Test test;
    unsigned cell_bits, count;
  };
  constexpr u64 reach = 10'000;
  u64 good = tester.bound;
  for (const auto& [test, cell_bits, count] :
       {Stage{&PluginTester::verify, 20, 4},
        {&PluginTester::verify, 24, tester.is_slow() ? 0U : 1U},
        {&PluginTester::probe_lines, 34, 4},
        {&PluginTester::probe_lines, 40, 1}}) {
    const u64 from = order_with_cells(like, cell_bits);
    for (u64 done = 0; done < count; ++done) {
      const u64 start = std::max(from, good + 1);
      const bool reads_all_cells = test == &PluginTester::verify;
      if (reads_all_cells && !like.is_square() && start > from + from / 2)
        break;  // it would take long
      const auto shape =
          tester.next_supported(like, start, start + (reads_all_cells ? from / 2 : reach));
      if (!shape) break;
      TestRun tried = (tester.*test)(*shape);
      if (tried.status == Status::out_of_memory && !reads_all_cells) break;
      if (tried.failed()) return narrow_down(tester, test, good, tried);
      good = shape->side();
      (reads_all_cells ? whole : sampled).push_back(std::move(tried));
    }
  }
  return std::nullopt;
}

CheckResult check_large_orders(const PluginTester& tester) {
  if (!tester.method.fills_tiles)
    return {"large-orders", Mark::skip, "it builds whole " + plural_for(tester.method.shapes)};
  CheckResult result{"large-orders", Mark::pass, ""};
  Strings notes;
  for (const Shape like : {Shape(3), Shape::rectangle(3, 5), Shape::cube(3), Shape::cube(3, 4)}) {
    if (!tester.method.takes(like.kind())) continue;
    TestRuns whole, sampled;
    if (auto failure = try_large(tester, like, whole, sampled))
      return {"large-orders", Mark::fail, "", std::move(failure)};
    if (!whole.empty()) notes.push_back(shapes_of(whole));
    if (!sampled.empty()) notes.push_back("six whole lines at " + shapes_of(sampled));
    for (const TestRuns* passed : {&whole, &sampled})
      if (!passed->empty()) result.tried_shapes.push_back(passed->back().shape);
  }
  if (notes.empty()) return {"large-orders", Mark::skip, "it supports none of those tried"};
  result.note = join(notes, "; ");
  return result;
}

CheckResult check_claims(const TestRuns& runs) {
  Properties claimed;
  for (const Record& record : runs) claimed = claimed | record.claims;
  return judge_shapes("claims", runs, claims_falsely,
                      claimed.empty() ? "it makes none" : join(claimed.names()));
}

CheckResult check_parameters(const PluginTester& tester) {
  Strings tried;
  for (const ParameterInfo& parameter : tester.method.parameters) {
    for (const std::string& value : parameter.choices) {
      MethodSpec text(tester.variant.spec);
      std::erase_if(text.assignments,
                    [&](const Assignment& given) { return given.key == parameter.name; });
      text.assignments.push_back({parameter.name, value});
      PluginTester varied = tester;
      varied.variant = resolve_variant(tester.plugins.catalogue(), text);
      const TestRuns runs = varied.verify_each_shape();
      if (auto result = judge_shapes("parameters", runs, is_failed_run, ""); result.failure)
        return result;
      const TestRun alone = runs.empty() ? TestRun{} : varied.verify_in_new_worker(runs.back());
      if (alone.failed()) return {"parameters", Mark::fail, "", alone};
      tried.push_back(parameter.name + "=" + value);
    }
  }
  if (tried.empty()) return {"parameters", Mark::skip, "none has a list of choices"};
  return {"parameters", Mark::pass, join(tried)};
}

CheckResult check_stages(const PluginTester& tester, const TestRuns& runs) {
  if (!tester.method.takes(LOSHU_SQUARES)) return {"stages", Mark::skip, "only squares have them"};
  if (!tester.method.has_stages)
    return {"stages", Mark::skip,
            tester.method.bridge ? "it has no stages"
                                 : "it has no stages; in C++ they take a public void explain(const "
                                   "loshu::Stages&) const"};
  TestRuns test_runs;
  for (const Record& record : runs)
    if (is_explainable(record.shape) && (test_runs.empty() || test_runs.back().passed()))
      if (auto test_run = tester.explain(record.shape)) test_runs.push_back(std::move(*test_run));
  if (test_runs.empty())
    return {"stages", Mark::skip,
            fmt::format("it showed none at the orders tried up to {}", largest_explained_order)};
  return judge("stages", test_runs, is_failed_run,
               "they end in its square at " + shapes_of(test_runs));
}

// Probes the first 16 and the last 4 of the runs' shapes, or 4 and 2 for a slow method. Then it
// probes long tiles at the large shapes that passed.
TestRuns probe_tilings(const PluginTester& tester, const TestRuns& runs, const Shapes& large) {
  const std::size_t first = tester.is_slow() ? 4 : 16, last = tester.is_slow() ? 2 : 4;
  TestRuns test_runs;
  const auto none_failed = [&] { return test_runs.empty() || !test_runs.back().failed(); };
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (i >= first && i + last < runs.size()) continue;
    const Shape other_shape = runs[(i + 1) % runs.size()].shape;
    if (none_failed()) test_runs.push_back(tester.probe_tiling(runs[i].shape, other_shape));
    if (none_failed() && runs[i].passed())
      test_runs.push_back(tester.verify_in_new_worker(runs[i]));
  }
  for (const Shape shape : large)
    if (none_failed()) test_runs.push_back(tester.probe_long_tiles(shape));
  return test_runs;
}

}  // namespace

void run_checks(const PluginTester& tester, const TestRuns& runs,
                const std::function<void(const CheckResult&)>& report) {
  report(check_description(tester.method));
  if (runs.empty())
    return report({"orders", Mark::fail,
                   fmt::format("it supports no order up to {}; if that is right, raise --up-to",
                               tester.bound)});
  const CheckResult shapes =
      judge_shapes("orders", runs, is_wrong, "normal and magic at " + shapes_of(runs));
  report(shapes);

  const CheckResult claims = check_claims(runs);
  const bool is_magic = shapes.mark == Mark::pass;
  const bool is_correct = is_magic && claims.mark == Mark::pass;
  const bool has_no_fault = std::ranges::none_of(runs, &Record::is_fault);
  const auto skipped = [](const char* name) {
    return CheckResult{name, Mark::skip, "mend the failure first"};
  };
  const CheckResult large = is_correct ? check_large_orders(tester) : skipped("large-orders");
  report(large);
  report(is_magic || claims.mark == Mark::fail ? claims : skipped("claims"));
  report(is_correct ? check_parameters(tester) : skipped("parameters"));

  TestRuns tilings = has_no_fault ? probe_tilings(tester, runs, large.tried_shapes) : TestRuns{};
  report(has_no_fault ? judge("same-cells", tilings, has_unstable_cells,
                              "in every tile shape, order of calls, thread and worker tried")
                      : skipped("same-cells"));
  tilings.insert(tilings.begin(), runs.begin(), runs.end());
  const CheckResult bounds =
      judge("bounds", tilings, misses_bounds, "it writes every cell of a tile, and no other");
  report(has_no_fault || bounds.mark == Mark::fail ? bounds : skipped("bounds"));
  report(is_correct ? check_stages(tester, runs) : skipped("stages"));
}

}  // namespace loshu::host

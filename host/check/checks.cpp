#include "check/trial.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using Mark = CheckResult::Mark;
using Way = Attempt (Trial::*)(u64 order) const;

// Of a square that is normal and magic.
bool claims_falsely(const Record& record) {
  return record.verdict && record.verdict->holds.has_all(normal_magic) &&
         std::ranges::any_of(record.verdict->problems,
                             [](const Problem& one) { return one.is(Problem::Kind::claim); });
}

bool varies(const Record& record) { return record.failed() && record.cause != Cause::overrun; }

bool is_wrong(const Record& record) { return record.failed() && !claims_falsely(record); }

// Cells arrive as 0, which no square holds. But one whose values run from 0 has written its 0.
bool misses_bounds(const Record& record) {
  return record.cause == Cause::overrun ||
         (record.verdict && !record.verdict->holds.has(Property::consecutive) &&
          std::ranges::count(record.verdict->problems, "0", &Problem::value) > 0);
}

using IsBad = bool (*)(const Record&);

CheckResult judge(std::string name, const Attempts& records, IsBad is_bad, std::string note) {
  const auto bad = std::ranges::find_if(records, is_bad);
  if (bad == records.end()) return {std::move(name), Mark::pass, std::move(note)};
  return {std::move(name), Mark::fail, "", *bad};
}

CheckResult judge_sweep(std::string name, const Attempts& sweep, IsBad is_bad, std::string note) {
  CheckResult result = judge(std::move(name), sweep, is_bad, std::move(note));
  for (const Attempt& record : sweep) {
    result.tried_orders.push_back(record.order);
    if (is_bad(record)) result.failing_orders.push_back(record.order);
    result.was_cut_short = record.ended_sweep;
  }
  return result;
}

std::string orders_of(const Attempts& records) {
  std::vector<u64> orders(records.size());
  std::ranges::transform(records, orders.begin(), &Record::order);
  return some_orders(orders);
}

CheckResult check_description(const MethodInfo& method) {
  Words faults;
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
          faults.empty() ? "complete" : joined(faults, "; ")};
}

// Halves the gap between an order that passes and one that fails.
Attempt narrow_down(const Trial& trial, Way way, u64 good, Attempt bad) {
  constexpr u64 reach = 64;
  for (u64 high = bad.order; high - good > 1 && bad.status != Status::timeout;) {
    const u64 middle = good + (high - good) / 2;
    const auto order = trial.next_supported(middle, std::min(high - 1, middle + reach));
    Attempt tried = order ? (trial.*way)(*order) : Attempt{};
    if (order && !tried.failed()) {
      good = *order;
      continue;
    }
    high = middle;
    if (order) bad = std::move(tried);
  }
  return bad;
}

// Values pass 32 bits at order 65,536. There a few whole lines show an overflow in a moment.
CheckResult check_large_orders(const Trial& trial) {
  struct Stage {
    Way way;
    u64 from, count;
  };
  constexpr u64 reach = 10'000;
  if (!trial.method.fills_tiles) return {"large-orders", Mark::skip, "it builds whole squares"};
  Attempts whole, sampled;
  u64 good = trial.bound;
  for (const auto& [way, from, count] : {Stage{&Trial::verify, 1024, 4},
                                         {&Trial::verify, 4096, trial.method.bridge ? 0U : 1U},
                                         {&Trial::probe_lines, 1 << 17, 4},
                                         {&Trial::probe_lines, 1 << 20, 1}}) {
    for (u64 done = 0; done < count; ++done) {
      const u64 start = std::max(from, good + 1);
      const auto order =
          trial.next_supported(start, start + (way == &Trial::verify ? from / 2 : reach));
      if (!order) break;
      Attempt tried = (trial.*way)(*order);
      if (tried.status == Status::out_of_memory && way == &Trial::probe_lines) break;
      if (tried.failed())
        return {"large-orders", Mark::fail, "", narrow_down(trial, way, good, tried)};
      good = *order;
      (way == &Trial::verify ? whole : sampled).push_back(std::move(tried));
    }
  }
  if (whole.empty() && sampled.empty())
    return {"large-orders", Mark::skip, "it supports none of those tried"};
  Words notes;
  if (!whole.empty()) notes.push_back(orders_of(whole));
  if (!sampled.empty()) notes.push_back("six whole lines at " + orders_of(sampled));
  CheckResult result{"large-orders", Mark::pass, joined(notes, "; ")};
  for (const Attempts* passed : {&whole, &sampled})
    if (!passed->empty()) result.tried_orders.push_back(passed->back().order);
  return result;
}

CheckResult check_claims(const Attempts& sweep) {
  Properties claimed;
  for (const Record& record : sweep) claimed = claimed | record.claims;
  return judge_sweep("claims", sweep, claims_falsely,
                     claimed.empty() ? "it makes none" : joined(claimed.names()));
}

CheckResult check_parameters(const Trial& trial) {
  Words tried;
  for (const ParameterInfo& parameter : trial.method.parameters) {
    for (const std::string& value : parameter.choices) {
      MethodText text(trial.choice.spec);
      std::erase_if(text.assignments,
                    [&](const Assignment& given) { return given.key == parameter.name; });
      text.assignments.push_back({parameter.name, value});
      Trial varied = trial;
      varied.choice = choose(trial.workers.catalogue(), text);
      const IsBad failed = [](const Record& record) { return record.failed(); };
      const Attempts sweep = varied.sweep();
      if (auto result = judge_sweep("parameters", sweep, failed, ""); result.failure) return result;
      const Attempt alone = sweep.empty() ? Attempt{} : varied.verify_afresh(sweep.back());
      if (alone.failed()) return {"parameters", Mark::fail, "", alone};
      tried.push_back(parameter.name + "=" + value);
    }
  }
  if (tried.empty()) return {"parameters", Mark::skip, "none has a list of choices"};
  return {"parameters", Mark::pass, joined(tried)};
}

CheckResult check_stages(const Trial& trial, const Attempts& sweep) {
  if (!trial.method.has_stages)
    return {"stages", Mark::skip,
            trial.method.bridge ? "it has no stages"
                                : "it has no stages; in C++ they take a public void explain(const "
                                  "loshu::Stages&) const"};
  Attempts attempts;
  for (const Record& record : sweep)
    if (record.order <= largest_explained_order && (attempts.empty() || attempts.back().passed()))
      if (auto attempt = trial.explain(record.order)) attempts.push_back(std::move(*attempt));
  if (attempts.empty())
    return {"stages", Mark::skip,
            fmt::format("it showed none at the orders tried up to {}", largest_explained_order)};
  const IsBad failed = [](const Record& record) { return record.failed(); };
  return judge("stages", attempts, failed, "they end in its square at " + orders_of(attempts));
}

// All the small orders and a few more; then long tiles, at the large orders that passed.
Attempts probe_tilings(const Trial& trial, const Attempts& sweep, const std::vector<u64>& large) {
  // Each order takes a new worker, and so new interpreters.
  const std::size_t first = trial.method.bridge ? 4 : 16, last = trial.method.bridge ? 2 : 4;
  Attempts attempts;
  const auto is_sound = [&] { return attempts.empty() || !attempts.back().failed(); };
  for (std::size_t i = 0; i < sweep.size(); ++i) {
    if (i >= first && i + last < sweep.size()) continue;
    const u64 other_order = sweep[(i + 1) % sweep.size()].order;
    if (is_sound()) attempts.push_back(trial.probe_tiling(sweep[i].order, other_order));
    if (is_sound() && sweep[i].passed()) attempts.push_back(trial.verify_afresh(sweep[i]));
  }
  for (const u64 order : large)
    if (is_sound()) attempts.push_back(trial.probe_shapes(order));
  return attempts;
}

}  // namespace

void run_checks(const Trial& trial, const Attempts& sweep,
                const std::function<void(const CheckResult&)>& report) {
  report(check_description(trial.method));
  if (sweep.empty())
    return report({"orders", Mark::fail,
                   fmt::format("it supports no order up to {}; if that is right, raise --up-to",
                               trial.bound)});
  const CheckResult orders =
      judge_sweep("orders", sweep, is_wrong, "normal and magic at " + orders_of(sweep));
  report(orders);

  const bool sound = orders.mark == Mark::pass,
             alive = std::ranges::all_of(sweep, &Record::is_orderly);
  const auto skipped = [](const char* name) {
    return CheckResult{name, Mark::skip, "mend the failure first"};
  };
  const CheckResult claims = check_claims(sweep);
  const CheckResult large =
      sound && claims.mark == Mark::pass ? check_large_orders(trial) : skipped("large-orders");
  report(large);
  report(sound || claims.mark == Mark::fail ? claims : skipped("claims"));
  report(sound && claims.mark == Mark::pass ? check_parameters(trial) : skipped("parameters"));

  Attempts tilings = alive ? probe_tilings(trial, sweep, large.tried_orders) : Attempts{};
  report(alive ? judge("same-cells", tilings, varies,
                       "in every tile shape, order of calls, thread and worker tried")
               : skipped("same-cells"));
  tilings.insert(tilings.begin(), sweep.begin(), sweep.end());
  const CheckResult bounds =
      judge("bounds", tilings, misses_bounds, "it writes every cell of a tile, and no other");
  report(alive || bounds.mark == Mark::fail ? bounds : skipped("bounds"));
  report(sound && claims.mark == Mark::pass ? check_stages(trial, sweep) : skipped("stages"));
}

}  // namespace loshu::host

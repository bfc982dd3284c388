#include "check/trial.hpp"
#include "squares/coverage.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using Mark = CheckResult::Mark;
using Records = std::vector<Record>;
using Attempt = Record (Trial::*)(u64 order) const;

// Whether a square that is normal and magic has this kind of problem.
bool has_flaw(const Record& record, Problem::Kind kind) {
  return record.verdict && record.verdict->holds.has_all(normal_magic) &&
         std::ranges::any_of(record.verdict->problems,
                             [=](const Problem& one) { return one.is(kind); });
}

bool claims_falsely(const Record& record) { return has_flaw(record, Problem::Kind::claim); }

bool varies(const Record& record) { return record.failed() && record.cause != Cause::overrun; }

bool is_wrong(const Record& record) {
  return record.failed() && (!claims_falsely(record) || has_flaw(record, Problem::Kind::unstable));
}

// Cells arrive as 0, which no square holds.
bool misses_bounds(const Record& record) {
  return record.cause == Cause::overrun ||
         (record.verdict && std::ranges::count(record.verdict->problems, "0", &Problem::value) > 0);
}

CheckResult judge(std::string name, const Records& records,
                  const std::function<bool(const Record&)>& is_bad, std::string note) {
  const auto bad = std::ranges::find_if(records, is_bad);
  if (bad == records.end()) return {std::move(name), Mark::pass, std::move(note)};
  return {std::move(name), Mark::fail, "", *bad};
}

std::string orders_of(const Records& records) {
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
Record narrow_down(const Trial& trial, Attempt attempt, u64 good, Record bad) {
  constexpr u64 reach = 64;
  for (u64 high = bad.order; high - good > 1 && bad.status != Status::timeout;) {
    const u64 middle = good + (high - good) / 2;
    const auto order = trial.next_supported(middle, std::min(high - 1, middle + reach));
    Record record = order ? (trial.*attempt)(*order) : Record{};
    if (order && !record.failed()) {
      good = *order;
      continue;
    }
    high = middle;
    if (order) bad = std::move(record);
  }
  return bad;
}

// Values pass 32 bits at order 65,536. There a few whole lines show an overflow in a moment.
CheckResult check_large_orders(const Trial& trial) {
  struct Stage {
    Attempt attempt;
    u64 from, count;
  };
  constexpr u64 reach = 10'000;
  if (!trial.method.fills_tiles) return {"large-orders", Mark::skip, "it builds whole squares"};
  Records whole, sampled;
  u64 good = trial.bound;
  for (const auto& [attempt, from, count] : {Stage{&Trial::verify, 1024, 4},
                                             {&Trial::verify, 4096, 1},
                                             {&Trial::probe_lines, 1 << 17, 4},
                                             {&Trial::probe_lines, 1 << 20, 1}}) {
    for (u64 tried = 0; tried < count; ++tried) {
      const u64 start = std::max(from, good + 1);
      const auto order =
          trial.next_supported(start, start + (attempt == &Trial::verify ? from / 2 : reach));
      if (!order) break;
      Record record = (trial.*attempt)(*order);
      if (record.status == Status::out_of_memory && attempt == &Trial::probe_lines) break;
      if (record.failed())
        return {"large-orders", Mark::fail, "", narrow_down(trial, attempt, good, record)};
      good = *order;
      (attempt == &Trial::verify ? whole : sampled).push_back(std::move(record));
    }
  }
  if (whole.empty() && sampled.empty())
    return {"large-orders", Mark::skip, "it supports none of those tried"};
  Words notes;
  if (!whole.empty()) notes.push_back(orders_of(whole));
  if (!sampled.empty()) notes.push_back("six whole lines at " + orders_of(sampled));
  return {"large-orders", Mark::pass, joined(notes, "; ")};
}

CheckResult check_claims(const Records& sweep) {
  Properties claimed;
  for (const Record& record : sweep) claimed = claimed | record.claims;
  return judge("claims", sweep, claims_falsely,
               claimed.empty() ? "it makes none" : joined(claimed.names()));
}

CheckResult check_parameters(const Trial& trial) {
  Records records;
  Words tried;
  for (const ParameterInfo& parameter : trial.method.parameters) {
    for (const std::string& value : parameter.choices) {
      MethodText text(trial.choice.spec);
      std::erase_if(text.assignments,
                    [&](const Assignment& given) { return given.key == parameter.name; });
      text.assignments.push_back({parameter.name, value});
      Trial varied = trial;
      varied.choice = choose(trial.workers.catalogue(), text);
      for (Record& record : varied.sweep()) records.push_back(std::move(record));
      tried.push_back(parameter.name + "=" + value);
    }
  }
  if (tried.empty()) return {"parameters", Mark::skip, "none has a list of choices"};
  return judge("parameters", records, &Record::failed, joined(tried));
}

// All the small orders, then a few more.
Records probe_tilings(const Trial& trial, const Records& sweep) {
  constexpr std::size_t first = 16, last = 4;
  Records records;
  for (std::size_t i = 0; i < sweep.size() && (records.empty() || !records.back().failed()); ++i)
    if (i < first || i + last >= sweep.size())
      records.push_back(trial.probe_tiling(sweep[i].order));
  return records;
}

}  // namespace

Records Trial::sweep() const {
  Records records;
  for (u64 order = 1; order <= bound && (records.empty() || records.back().is_orderly()); ++order)
    if (Record record = verify(order); !record.declined()) records.push_back(std::move(record));
  return records;
}

std::optional<u64> Trial::next_supported(u64 from, u64 to) const {
  for (u64 order = from; order <= to; ++order)
    if (!ask_claims(workers, job_at(order)).declined()) return order;
  return std::nullopt;
}

void run_checks(const Trial& trial, const Records& sweep,
                const std::function<void(const CheckResult&)>& report) {
  report(check_description(trial.method));
  if (sweep.empty())
    return report({"orders", Mark::fail,
                   fmt::format("it supports no order up to {}; if that is right, raise --up-to",
                               trial.bound)});
  const CheckResult orders =
      judge("orders", sweep, is_wrong, "normal and magic at " + orders_of(sweep));
  report(orders);

  const bool sound = orders.mark == Mark::pass, alive = sweep.back().is_orderly();
  const auto skipped = [](const char* name) {
    return CheckResult{name, Mark::skip, "mend the failure first"};
  };
  const CheckResult claims = check_claims(sweep);
  report(sound && claims.mark == Mark::pass ? check_large_orders(trial) : skipped("large-orders"));
  report(sound || claims.mark == Mark::fail ? claims : skipped("claims"));
  report(sound && claims.mark == Mark::pass ? check_parameters(trial) : skipped("parameters"));

  Records tilings = alive ? probe_tilings(trial, sweep) : Records{};
  report(alive ? judge("same-cells", tilings, varies,
                       "for any tile shape, order of calls, threads and repeat")
               : skipped("same-cells"));
  tilings.insert(tilings.begin(), sweep.begin(), sweep.end());
  const CheckResult bounds =
      judge("bounds", tilings, misses_bounds, "it writes every cell of a tile, and no other");
  report(alive || bounds.mark == Mark::fail ? bounds : skipped("bounds"));
}

}  // namespace loshu::host

// Why jobs failed: an entry for each variant and status, with the first such job in full.
#include "report/experiment_report.hpp"
#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

struct Failure {
  const VariantSummary* variant;
  const Reason* first;
  u64 round;  // how many of its sweep come before it, with its status
};

// Each sweep has its first failure shown before any has its second.
std::vector<Failure> failures_in(const ExperimentSummary& summary, bool are_allowed) {
  std::vector<Failure> failures;
  std::map<std::pair<std::uint32_t, Status>, u64> rounds;
  for (const VariantSummary* variant : summary.variants)
    for (std::set<Status> seen; const Reason& reason : variant->reasons)
      if (seen.insert(reason.status).second &&
          (are_allowed ? reason.status == Status::fail && !summary.fails_run(reason.status)
                       : summary.fails_run(reason.status)))
        failures.push_back({variant, &reason, rounds[{variant->jobs[0]->sweep, reason.status}]++});
  std::ranges::stable_sort(failures, {}, &Failure::round);
  return failures;
}

struct FailureList {
  void add(const Failure& failure) {
    const auto& [variant, first, round] = failure;
    Entry entry{{fmt::format("{} at order {}: {}", shortened(variant->name, 160),
                             first->first_order, name_of(first->status)),
                 are_allowed ? Tone::warning : Tone::bad},
                {first->text},
                first->command,
                fmt::format("failure-{}-{}", report.index, report.anchors.size())};
    const auto witnesses = take_first(first->witnesses, are_allowed ? 2 : report.limit(5, 100));
    entry.remarks.insert(entry.remarks.end(), witnesses.begin(), witnesses.end());
    if (const u64 more = first->witnesses.size() - witnesses.size(); more > 0)
      entry.remarks.emplace_back(fmt::format("and {} more; --json gives them", more), Tone::faint);
    if (first->likely_typo) entry.remarks.emplace_back(*first->likely_typo);

    for (std::size_t left = report.limit(3, 100); const Reason& reason : variant->reasons) {
      if (reason.status != first->status || left == 0) continue;
      --left;
      report.anchors[&reason] = entry.anchor;
      std::vector<u64> orders = variant->orders_with(reason);
      jobs += orders.size();
      if (&reason == first) std::erase(orders, first->first_order);
      if (!orders.empty())
        entry.remarks.emplace_back(
            fmt::format("also at {}: {}", describe_orders(orders), shortened(reason.text, 200)));
    }
    blocks.add(std::move(entry));
  }

  ExperimentReport& report;
  bool are_allowed;
  Blocks blocks{};
  u64 jobs = 0;  // whose reasons are given
};

Blocks list_failures(ExperimentReport& report, bool are_allowed, std::size_t limit, u64 total) {
  FailureList list{report, are_allowed};
  const std::vector<Failure> failures = failures_in(report.summary, are_allowed);
  for (const Failure& failure : take_first(failures, limit)) list.add(failure);
  std::set<std::string> statuses;
  for (const Failure& failure : failures) statuses.insert(name_of(failure.first->status));
  list.blocks.add(
      report.omission(total - list.jobs, "more failure",
                      {"--status", join(Strings(statuses.begin(), statuses.end()), ",")}));
  return std::move(list.blocks);
}

}  // namespace

ExperimentReport::Part ExperimentReport::failures() {
  const bool has_rows = std::ranges::all_of(summary.sweeps(), is_listed);
  // Each row links to its reason. A sweep with no rows needs only a few examples.
  const std::size_t most = has_rows ? limit(3, std::max<std::size_t>(100 / count, 5)) : limit(1, 3);
  const u64 allowed = summary.fails_run(Status::fail) ? 0 : summary.counts.wrong();
  Part part;
  part.main.add(Section{"Failures", list_failures(*this, false, most, summary.failures)});
  if (options.details)
    part.details.add(
        Section{"Failures that are allowed",
                list_failures(*this, true, std::max<std::size_t>(40 / count, 5), allowed), true});
  return part;
}

}  // namespace loshu::host

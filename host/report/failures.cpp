// Why jobs failed: an entry for each variant and status, with the first such job in full.
#include "display/marked_output.hpp"
#include "report/experiment_report.hpp"
#include "support/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Adds to `jobs` the number of those whose reasons it gives.
Entry failure_entry(ExperimentReport& report, const VariantSummary& variant, const Reason& first,
                    u64& jobs) {
  const bool is_allowed =
      report.summary.disposition_of(first.status) == Disposition::allowed_to_fail;
  Entry entry{{fmt::format("{} at {}: {}", variant.name, title_of(first.first_shape),
                           name_of(first.status)),
               is_allowed ? Tone::warning : Tone::bad},
              {first.text},
              first.command,
              fmt::format("failure-{}-{}", report.index, report.anchors.size())};
  const auto witnesses = take_first(first.witnesses, is_allowed ? 2 : report.limit(5, 100));
  entry.remarks.insert(entry.remarks.end(), witnesses.begin(), witnesses.end());
  if (const u64 more = first.witnesses.size() - witnesses.size(); more > 0)
    entry.remarks.emplace_back(fmt::format("and {} more; --json gives them", more), Tone::faint);
  if (first.likely_typo) entry.remarks.emplace_back(*first.likely_typo);
  if (first.output)
    entry.evidence = marked_output(*first.output, first.first_shape, report.options.details);

  for (std::size_t count = 0; const Reason& reason : variant.reasons) {
    if (reason.status != first.status || ++count > report.limit(2, 100)) continue;
    report.anchors[&reason] = entry.anchor;
    Shapes shapes = variant.shapes_with(reason);
    jobs += shapes.size();
    std::erase(shapes, first.first_shape);
    if (!shapes.empty())
      entry.remarks.emplace_back("also at " + describe_shapes(shapes) + ": " +
                                 shortened_in_middle(reason.text, 200));
  }
  const auto all = std::ranges::count(variant.jobs, first.status, &JobSummary::status);
  if (all > 1)
    entry.title +=
        {", and at " + pluralize(static_cast<u64>(all) - 1, report.with_size_noun("more")),
         entry.title.spans[0].tone};
  return entry;
}

// Each sweep has its first failure of each status shown before any has its second.
Blocks failure_entries(ExperimentReport& report, Disposition disposition, std::size_t limit,
                       u64 total) {
  std::multimap<u64, std::pair<const VariantSummary*, const Reason*>> by_round;
  std::map<std::pair<std::uint32_t, Status>, u64> rounds;
  std::set<std::string> statuses;
  for (const VariantSummary* variant : report.summary.variants) {
    for (const Reason& reason : variant->reasons) {
      if (!reason.is_first_of_its_status() ||
          report.summary.disposition_of(reason.status) != disposition)
        continue;
      by_round.emplace(rounds[{variant->jobs[0]->sweep, reason.status}]++,
                       std::pair(variant, &reason));
      statuses.insert(name_of(reason.status));
    }
  }
  Blocks blocks;
  u64 jobs = 0;
  for (const auto& [round, failure] : by_round)
    if (blocks.size() < limit)
      blocks.add(failure_entry(report, *failure.first, *failure.second, jobs));
  // A program's row says at which shapes it failed, so only whole entries count as left out.
  if (report.summary.has_programs())
    return blocks + Blocks{Omission{by_round.size() - blocks.size(), "more failure",
                                    "The report has them all, and so has --details."}};
  blocks.add(report.omission(total - jobs, "more failure",
                             {"--status", join(Strings(statuses.begin(), statuses.end()), ",")}));
  return blocks;
}

}  // namespace

Section ExperimentReport::list_failures() {
  const std::size_t most =
      std::max<std::size_t>(summary.has_programs() ? status_names().size() * summary.variants.size()
                                                   : 100 / summary.plan.experiments.size(),
                            10);
  const bool has_rows = std::ranges::all_of(summary.sweeps(), &SweepSummary::is_listed);
  // Each row links to its reason. A sweep with no rows needs only a few examples.
  Section section{
      "Failures",
      failure_entries(*this, Disposition::failed,
                      has_rows ? limit(summary.has_programs() ? 10 : 3, most) : limit(1, 3),
                      summary.failures)};
  if (options.details && summary.experiment.allow_fail)
    add_detail("Failures that are allowed", failure_entries(*this, Disposition::allowed_to_fail,
                                                            most / 2, summary.counts.wrong()));
  return section;
}

}  // namespace loshu::host

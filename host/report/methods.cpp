// The table with a row for each method, at any number of shapes.
#include "report/experiment_report.hpp"
#include "support/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

Tone tone_of(Disposition disposition) {
  constexpr std::array tones{Tone::bad, Tone::good, Tone::warning, Tone::faint};
  return tones.at(static_cast<std::size_t>(disposition));
}

// "pass", or "fail at 6, 10; pass at the other 5 orders". A failure adds a chip for each order, if
// there are so few that every reason was kept. A failing chip links to its reason.
Cell result_of(const VariantSummary& variant, const ExperimentReport& report) {
  std::map<std::pair<Disposition, Status>, Shapes> by_status;
  for (const JobSummary* job : variant.jobs)
    if (job->disposition != Disposition::skipped)
      by_status[{job->disposition, job->status}].push_back(job->shape);
  Texts phrases;
  for (u64 left = report.summary.experiment.shapes.size(); const auto& [key, shapes] : by_status) {
    const auto [disposition, status] = key;
    Text phrase = Span{name_of(status), tone_of(disposition),
                       status == Status::unsupported ? terms::unsupported : Term(),
                       phrases.empty() ? report.link_to(variant.leading_job().reason) : ""};
    if (shapes.size() < left || (left == 1 && !phrases.empty()))
      phrase += " at " + describe_shapes(shapes, true);
    else if (!phrases.empty())
      phrase += " at the other " + pluralize(left, report.summary.size_noun());
    left -= shapes.size();
    phrases.push_back(phrase);
  }
  Cell cell = phrases.empty() ? Text("-", Tone::faint) : join(phrases, "; ");
  const bool has_failure =
      variant.counts.failed > 0 || variant.disposition() == Disposition::failed;
  if (has_failure && variant.jobs.size() > 1 && variant.jobs.size() <= VariantSummary::max_reasons)
    for (const JobSummary* job : variant.jobs)
      cell.chips.push_back({to_string(job->shape), tone_of(job->disposition),
                            job->reason != nullptr ? shortened_in_middle(job->reason->text, 200)
                                                   : name_of(job->status),
                            report.link_to(job->reason)});
  return cell;
}

// Of its leading job, which did not pass.
std::string reason_of(const VariantSummary& variant) {
  const JobSummary& job = variant.leading_job();
  if (job.reason == nullptr) return "";
  const bool is_only_reason = std::ranges::all_of(variant.jobs, [&](const JobSummary* other) {
    return other->disposition != job.disposition || other->reason == job.reason;
  });
  return (is_only_reason ? "" : title_of(job.shape) + ": ") +
         shortened_in_middle(job.reason->text, 100);
}

// Terse text does not say at which shapes a property held.
Text properties_of(const VariantSummary& variant, Properties never_tested, bool is_terse) {
  Texts phrases;
  Properties sometimes;
  for (const Observation& seen : variant.properties(never_tested)) {
    if (is_terse && !seen.is_everywhere && !seen.is_untested)
      sometimes = sometimes | seen.properties;
    else
      phrases.push_back(
          (seen.is_everywhere ? "" : "at " + describe_shapes(seen.shapes, true) + ": ") +
          Text(seen.is_untested ? "not tested for " : "") + text_of(seen.properties));
  }
  if (!sometimes.empty()) phrases.push_back("sometimes " + text_of(sometimes));
  return join(phrases, "; ");
}

// `total` also counts the variants that have no summary.
Blocks method_table(const ExperimentReport& report, Variants variants, u64 total) {
  const ExperimentSummary& summary = report.summary;
  std::ranges::stable_sort(variants, {}, &VariantSummary::disposition);
  const bool has_times = summary.has_timed_shape() && !summary.is_race();
  const bool is_terse = variants.size() > 12 && !report.options.details;
  Table table{{{summary.has_programs() ? "program" : "method"},
               {"result"},
               {terms::build, true},
               {terms::total, true},
               {}}};
  std::set<std::string> headings;
  for (const VariantSummary* above = nullptr;
       const VariantSummary* variant :
       take_first(variants, summary.has_programs() ? variants.size() : 100)) {
    const JobSummary& leading = variant->leading_job();
    Row& row =
        table.rows.emplace_back(Row{variant->name, {"same as above", Tone::faint}, "", "", ""});
    if (has_times && variant->counts.passed > 0) {
      row[2] = format_seconds(variant->build_seconds) + table.footnote(variant->timing_note);
      row[3] = format_seconds(variant->seconds);
      if (variant->counts.passed > 1)
        table.notes.insert("Each time is a sum over the " + summary.size_noun() + "s.");
    }
    // In a sweep, a long result is not said again.
    if (above != nullptr && variant->jobs.size() > 1 &&
        leading.disposition != Disposition::failed &&
        summary.sweeps()[leading.sweep].has_findings() && above->jobs[0]->sweep == leading.sweep &&
        variant->has_results_of(*above))
      continue;
    above = variant;
    row[1] = result_of(*variant, report);
    // Programs are being graded, so their properties would only crowd out the reasons.
    if (!leading.passed())
      row[4] = reason_of(*variant);
    else if (!summary.has_programs())
      row[4] = properties_of(*variant, summary.counts.never_tested(), is_terse);
    if (!row[4].empty()) headings.insert(leading.passed() ? "properties" : "reason");
  }
  table.columns.back().heading = join(Strings(headings.begin(), headings.end()), ", or ");
  const Omission rest = report.omission(total - table.rows.size(), "more variant");
  return Blocks::of({std::move(table), rest});
}

}  // namespace

void ExperimentReport::add_methods() {
  constexpr std::size_t max_skipped_rows = 3;
  Variants listed, skipped, others;  // a skipped one covers no shape
  u64 other_count = 0;
  for (const SweepSummary& sweep : summary.sweeps()) {
    const bool is_listed = sweep.is_listed();
    other_count += is_listed ? 0 : sweep.variant_count;
    for (const VariantSummary* variant : sweep.variants) {
      const bool is_skipped = variant->disposition() == Disposition::skipped;
      (!is_listed ? others : is_skipped ? skipped : listed).push_back(variant);
    }
  }
  if (skipped.size() <= max_skipped_rows) listed = listed + std::exchange(skipped, {});
  main.add_all(method_table(*this, listed, summary.variant_count - other_count - skipped.size()));
  Strings names;
  for (const VariantSummary* variant : skipped) names.push_back(variant->name);
  if (!skipped.empty())
    main.add(Paragraph{fmt::format(
        "These do not cover {}: {}.",
        summary.by_shape.size() > 1 ? with_size_noun("any of the") + "s" : with_size_noun("this"),
        abridged(names, 20, names.size()))});
  add_detail("Why some built nothing", method_table(*this, skipped, skipped.size()));
  add_detail("Each " + Text(terms::variant), method_table(*this, others, other_count));
}

}  // namespace loshu::host

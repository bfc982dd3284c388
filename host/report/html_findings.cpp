#include "report/html.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_sweeps = 12, max_findings = 24, max_values = 16, max_variants = 100,
                      max_chips = 32, max_winners = 20;

Json sweep_values(const SweepSummary* sweep) {
  const auto findings = [](const Findings& found) {
    return Json{{"where", found.where()},
                {"lines", list_of(found.lines(), [](const Findings::Line& line) {
                   return Json{{"what", line.what},
                               {"jobs", line.jobs},
                               {"distinct", line.distinct},
                               {"is_property", line.is_property}};
                 })}};
  };
  const auto effects = [](const ValueTable& table) {
    return Json{{"title", table.title},
                {"any", !table.lines.empty()},
                {"headings", ValueTableRow::headings()},
                {"lines", list_of(table.lines,
                                  [](const ValueTableRow& line) {
                                    return Json{{"cells", line.cells()}};
                                  })},
                {"omissions", omissions_of(table.omissions)}};
  };
  return {{"title", short_name(sweep->title())},
          {"totals_by_order", values_of(sweep->findings(max_findings), findings)},
          {"remarks", sweep->values.remarks()},
          {"effects", values_of(sweep->effects(max_values), effects)}};
}

std::string_view outcome_class(const JobStats& job, bool allow_fail) {
  if (job.status > Status::unsupported) return "fault";
  return job.failed() && allow_fail ? "allowed" : std::string_view(name_of(job.status));
}

// A chip for each order or, where there are too many, a bar of the outcomes' shares. No cell stands
// for several orders, as one outcome would then hide another.
void add_outcomes(Json& values, const VariantSummary& variant, const ExperimentSummary& summary) {
  Json chips = Json::array(), shares = Json::array();
  OrderedGroups<std::pair<std::string_view, u64>, std::string_view> counts;
  for (const char* outcome : {"pass", "fail", "allowed", "fault", "unsupported"})
    counts[outcome].first = outcome;
  for (const JobSummary* job : variant.jobs) {
    const std::string_view outcome = outcome_class(*job, summary.experiment.allow_fail);
    ++counts[outcome].second;
    if (summary.by_order.size() <= max_chips)
      chips.push_back(
          {{"outcome", outcome}, {"order", job->order}, {"status", name_of(job->status)}});
  }
  for (const auto& [outcome, count] : counts.groups)
    if (count > 0 && chips.empty()) shares.push_back({{"outcome", outcome}, {"count", count}});
  values["has_chips"] = !chips.empty();
  values["chips"] = std::move(chips);
  values["shares"] = std::move(shares);
}

Json variant_values(const VariantDescription& description, const ExperimentSummary& summary) {
  const VariantSummary& variant = *description.variant;
  Json values{
      {"method", short_name(variant.name)},
      {"tally", summary.by_order.size() > max_chips
                    ? Json(fmt::format("passes at {} of {}", format_count(variant.counts.passed),
                                       pluralize(variant.jobs.size(), "order")))
                    : Json()},
      {"coverage", description.coverage},
      {"observed", list_of(description.properties,
                           [](const Observation& one) {
                             return Json{{"names", one.properties}, {"where", one.where}};
                           })},
      {"nothing", unless_empty(description.no_property)}};
  add_outcomes(values, variant, summary);
  return values;
}

}  // namespace

// A sweep's findings say more than its variants do, so most of those are folded away.
Json findings_section(const ExperimentSummary& summary) {
  const auto sweeps = summary.sweeps(max_sweeps);
  auto [variants, omissions] = summary.describe_variants(max_variants);
  const std::size_t in_view = variants.size() > 24 && !sweeps.empty() ? 5 : variants.size();
  Json shown = Json::array(), folded = Json::array();
  for (const VariantDescription& variant : variants)
    (shown.size() < in_view ? shown : folded).push_back(variant_values(variant, summary));
  return {
      {"caveats", summary.caveats()},
      {"winners", values_of(summary.winners(max_winners))},
      {"sweeps", values_of(sweeps, sweep_values)},
      {"variants", std::move(shown)},
      {"folded", folded.empty() ? Json() : Json{{"count", folded.size()}, {"variants", folded}}},
      {"omissions", omissions_of(omissions)}};
}

}  // namespace loshu::host

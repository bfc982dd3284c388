#include "report/chart.hpp"
#include "report/html.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_ranked = 24;

Json race_table(const OrderSummary& race, const ExperimentSummary& summary) {
  const auto row = [&](const JobSummary* job) {
    const double share = job->timing->build.median / race.ranked.back()->timing->build.median;
    return Json{{"method", short_name(job->variant->name)},
                {"note", unless_empty(job->timing->note.value_or(""))},
                {"figures", race.timing_cells(*job)},
                {"bar", fmt::format("{:.1f}", 100 * share)}};
  };
  return {{"order", race.order},
          {"ran_on", race.describe_threads()},
          {"columns", race.timing_headings()},
          {"speed", unless_empty(shortened(race.describe_speed(), 400))},
          {"rows", values_of(summary.ranked(race, max_ranked), row)}};
}

Json chart_of(const ExperimentSummary& summary) {
  const auto is_charted = [&](const JobSummary* job) {
    return job->timing != nullptr && summary.is_timed(job->order);
  };
  std::vector<const VariantSummary*> timed;
  for (const VariantSummary* variant : summary.variants(summary.variant_count).items)
    if (std::ranges::any_of(variant->jobs, is_charted)) timed.push_back(variant);
  const Excerpt shown(timed, max_chart_series, "line", summary.flags + Strings{"--status", "pass"});
  std::vector<ChartSeries> all;
  Json legend = Json::array();
  for (const VariantSummary* variant : shown.items) {
    legend.push_back({{"style", series_class(all.size())}, {"method", short_name(variant->name)}});
    auto& points = all.emplace_back(ChartSeries{short_name(variant->name), {}}).points;
    for (const JobSummary* job : variant->jobs) {
      if (!is_charted(job)) continue;
      points.push_back(
          {static_cast<double>(job->order), std::max(job->timing->build.median, 1e-9)});
    }
  }
  const std::string svg = time_chart(all);
  if (svg.empty()) return nullptr;
  return {
      {"svg", svg}, {"legend", std::move(legend)}, {"omissions", omissions_of(shown.omissions)}};
}

}  // namespace

Json times_section(const ExperimentSummary& summary) {
  const auto races = summary.races(max_race_tables);
  if (races.empty()) return nullptr;
  return {{"once", summary.experiment.settings.repeats < 3},
          {"chart", races.items.empty() ? Json() : chart_of(summary)},
          {"races",
           values_of(races, [&](const OrderSummary& race) { return race_table(race, summary); })}};
}

}  // namespace loshu::host

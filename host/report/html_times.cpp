#include "report/chart.hpp"
#include "report/html.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t most_ranked = 24;

Json race_table(const OrderSummary& race, const ExperimentSummary& summary) {
  const auto row = [&](const Row* job) {
    const double share = race.raced(*job).median / race.raced(*race.ranked.back()).median;
    return Json{{"method", short_name(job->variant->name)},
                {"note", unless_empty(job->timing->note.value_or(""))},
                {"figures", race.timing_cells(*job)},
                {"bar", fmt::format("{:.1f}", 100 * share)}};
  };
  return {{"order", race.order},
          {"ran_on", race.describe_threads()},
          {"columns", race.timing_headings()},
          {"speed", unless_empty(shortened(race.describe_speed(), 400))},
          {"rows", values_of(summary.ranked(race, most_ranked), row)}};
}

Json chart_of(const ExperimentSummary& summary) {
  const auto is_charted = [&](const Row* job) {
    return job->timing != nullptr && summary.is_timed(job->order);
  };
  std::vector<const VariantSummary*> timed;
  bool by_building = true;
  for (const VariantSummary* variant : summary.variants(summary.variant_count).items) {
    if (std::ranges::none_of(variant->jobs, is_charted)) continue;
    timed.push_back(variant);
    by_building &= variant->build_seconds.has_value();
  }
  const Listing shown(timed, most_chart_series, "line", summary.flags + Words{"--status", "pass"});
  std::vector<ChartSeries> all;
  Json legend = Json::array();
  for (const VariantSummary* variant : shown.items) {
    legend.push_back({{"style", series_class(all.size())}, {"method", short_name(variant->name)}});
    auto& points = all.emplace_back(ChartSeries{short_name(variant->name), {}}).points;
    for (const Row* job : variant->jobs) {
      if (!is_charted(job)) continue;
      const Times& times = by_building ? *job->timing->build : job->timing->wall;
      points.push_back({static_cast<double>(job->order), std::max(times.median, 1e-9)});
    }
  }
  const std::string svg = time_chart(all);
  if (svg.empty()) return nullptr;
  return {{"svg", svg},
          {"by_building", by_building},
          {"legend", std::move(legend)},
          {"cuts", cuts_of(shown.cuts)}};
}

}  // namespace

Json times_section(const ExperimentSummary& summary) {
  const auto races = summary.races(most_race_tables);
  if (races.empty()) return nullptr;
  return {{"once", summary.experiment.settings.repeats < 3},
          {"chart", races.items.empty() ? Json() : chart_of(summary)},
          {"races",
           values_of(races, [&](const OrderSummary& race) { return race_table(race, summary); })}};
}

}  // namespace loshu::host

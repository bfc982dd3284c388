// Races, and the times of large jobs.
#include <loshu/orders.hpp>

#include "report/experiment_report.hpp"
#include "summary/statements.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr unsigned least_repeats = 3;  // to name a winner

std::string format_ratio(double ratio) {
  return fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : ratio < 100 ? 1 : 0);
}

std::string with_note(const VariantSummary& variant) {
  return shortened(variant.name, 160) + (variant.timing_note ? "*" : "");
}

std::string verdict_of(const Race& race) {
  const JobSummary* winner = race.winner();
  return winner != nullptr ? shortened(with_note(*winner->variant), 160) + " builds fastest"
                           : "no method is clearly fastest";
}

// A row for each method, fastest first at the largest order, and a column for each order.
Blocks ratio_table(const ExperimentReport& report, std::span<const Race> all) {
  const auto races = all.last(std::min(all.size(), report.options.draws ? 6 : std::size_t{4}));
  Table table{{{"time to " + Text(terms::build)}}};
  Row fastest{{"the fastest took", Tone::faint}};
  for (const Race& race : races) {
    table.columns.push_back({{fmt::format("order {}", race.order), terms::order}, true});
    fastest.emplace_back(format_seconds(race.ranked[0]->timing->build.median), Tone::faint);
  }
  OrderedGroups<Row, const VariantSummary*> rows;
  std::set<std::string> notes;
  for (std::size_t column = races.size(); column > 0; --column) {
    const Race& race = races[column - 1];
    for (const JobSummary* job : race.ranked) {
      Row& row = rows[job->variant];
      row.resize(table.columns.size());
      row[0] = with_note(*job->variant);
      row[column] = {format_ratio(race.ratio_to_fastest(*job)),
                     job == race.winner() ? Tone::good : Tone::plain};
      row[column].bar = race.ratio_to_fastest(*job) / race.ratio_to_fastest(*race.ranked.back());
      if (job->timing->note) notes.insert("* " + *job->timing->note);
    }
  }
  const auto shown = take_first(rows.groups, report.limit(30, 100));
  table.rows.assign(shown.begin(), shown.end());
  table.rows.push_back(fastest);
  Blocks blocks = with_notes(std::move(table), notes);
  blocks.add(
      report.omission(rows.groups.size() - shown.size(), "slower method", {"--status", "pass"}));
  blocks.add(report.omission(all.size() - races.size(), "smaller order", {"--status", "pass"}));
  return blocks;
}

Blocks winners(const ExperimentReport& report, const std::vector<Race>& races) {
  const unsigned repeats = report.summary.experiment.settings.repeats;
  StatementGroups verdicts;
  ThreadCounts threads;
  for (const Race& race : races) {
    verdicts.add(
        repeats < least_repeats ? "no winner is named, as that takes 3 repeats" : verdict_of(race),
        race.order);
    for (const JobSummary* job : race.ranked) threads.add(*job->timing);
  }
  const Strings lines =
      std::move(verdicts).lines(repeats < least_repeats ? 1 : report.summary.by_order.size());
  const auto shown = take_first(lines, report.limit(4, 20));
  Blocks blocks{Paragraph{fmt::format("Over {} repeats{}{}, {}.", repeats,
                                      threads.describe().empty() ? "" : " ", threads.describe(),
                                      join(Strings(shown.begin(), shown.end()), "; "))}};
  blocks.add(report.omission(lines.size() - shown.size(), "more winner", {"--status", "pass"}));
  return blocks;
}

// Orders that are close together would show no trend.
Blocks chart_of(const ExperimentReport& report) {
  constexpr double least_span = 1.25;
  Chart chart{"Time to build one square"};
  u64 least = largest_order, greatest = 0, series_count = 0;
  for (const VariantSummary* variant : report.summary.variants) {
    Chart::Series series{shortened(variant->name, 160)};
    for (const JobSummary* job : variant->jobs)
      if (job->timing != nullptr)
        series.points.push_back({job->order, std::max(job->timing->build.median, 1e-9)});
    if (series.points.empty() || ++series_count > Chart::max_series) continue;
    least = std::min(least, series.points.front().order);
    greatest = std::max(greatest, series.points.back().order);
    chart.series.push_back(std::move(series));
  }
  if (static_cast<double>(greatest) < least_span * static_cast<double>(least)) return {};
  const u64 left_out = series_count - chart.series.size();
  return {std::move(chart), report.omission(left_out, "more line", {"--status", "pass"})};
}

Blocks full_times(const ExperimentReport& report, const Race& race) {
  Table table{{{fmt::format("order {} {}", race.order, race.threads.describe())},
               {"ratio", true},
               {terms::build, true},
               {"shortest", true},
               {terms::spread, true},
               {terms::total, true},
               {"memory", true}}};
  for (const JobSummary* job : take_first(race.ranked, 40)) {
    const Timing& timing = *job->timing;
    const auto if_repeated = [&](double seconds) {
      return timing.repeats > 1 ? format_seconds(seconds) : "";
    };
    table.rows.push_back({with_note(*job->variant), format_ratio(race.ratio_to_fastest(*job)),
                          format_seconds(timing.build.median), if_repeated(timing.build.least),
                          if_repeated(timing.build.spread), format_seconds(timing.wall.median),
                          format_bytes(static_cast<double>(timing.peak_bytes))});
  }
  table.drop_empty_columns();
  const u64 left_out = race.ranked.size() - table.rows.size();
  return {std::move(table),
          report.omission(left_out, "slower method",
                          {"--order", std::to_string(race.order), "--status", "pass"})};
}

// Unless every variant that passed is tracked, the fastest could be missing.
std::vector<Race> timed_orders(const ExperimentSummary& summary, std::size_t least_jobs) {
  std::vector<Race> races;
  for (const auto rows : summary.by_order)
    if (summary.tracks_all_that_pass && summary.is_timed(rows[0].order))
      if (Race race(rows); race.ranked.size() >= least_jobs) races.push_back(std::move(race));
  return races;
}

}  // namespace

std::vector<Race> races_in(const ExperimentSummary& summary) {
  return summary.experiment.settings.repeats > 1 ? timed_orders(summary, 2) : std::vector<Race>();
}

std::string describe_winner(const ExperimentSummary& summary) {
  const std::vector<Race> races = races_in(summary);
  if (races.empty()) return "";
  if (summary.experiment.settings.repeats < least_repeats) return "";
  std::string verdict = verdict_of(races.back());
  if (summary.by_order.size() == 1) return verdict;
  if (races.back().winner() == nullptr) verdict[0] = 'N';
  const auto winner_of = [](const Race& race) {
    return race.winner() != nullptr ? race.winner()->variant : nullptr;
  };
  const auto wins = std::ranges::count(races, winner_of(races.back()), winner_of);
  return verdict + (wins == std::ssize(summary.by_order)
                        ? " at every order"
                        : fmt::format(" at order {}", races.back().order));
}

ExperimentReport::Part ExperimentReport::times() const {
  constexpr std::size_t max_tables = 6;
  Part part;
  if (const std::vector<Race> races = races_in(summary); !races.empty()) {
    part.main.add_all(ratio_table(*this, races));
    part.main.add_all(winners(*this, races));
  }
  if (!summary.tracks_all_that_pass && summary.is_timed(summary.by_order.back()[0].order))
    part.main.add(omission(summary.counts.passed, "time", {"--status", "pass"}));
  if (options.draws) part.main.add_all(chart_of(*this));
  if (!options.details) return part;

  const std::vector<Race> timed = timed_orders(summary, 1);
  const auto largest = std::span(timed).last(std::min(timed.size(), max_tables));
  Blocks tables;
  for (const Race& race : largest) tables.add_all(full_times(*this, race));
  tables.add(omission(timed.size() - largest.size(), "smaller order", {"--status", "pass"}));
  part.details.add(Section{"Times in full", std::move(tables), true});
  return part;
}

}  // namespace loshu::host

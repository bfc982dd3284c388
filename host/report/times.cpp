// Races, and the times of other jobs.
#include <loshu/orders.hpp>

#include "report/experiment_report.hpp"
#include "summary/statements.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr const char* no_clear_winner = "No method is clearly fastest";

std::string format_ratio(double ratio) {
  return fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : ratio < 100 ? 1 : 0);
}

std::string race_result(const Race& race) {
  return race.winner() != nullptr ? race.winner()->variant->name + " builds fastest"
                                  : no_clear_winner;
}

// A row for each method, fastest first at the largest order, and a column for each order.
Blocks race_table(const ExperimentReport& report, std::span<const Race> all) {
  const auto races = all.last(std::min<std::size_t>(all.size(), 4));
  Table table{{{"time to " + Text(terms::build)}}};
  Row fastest{{"the fastest took", Tone::faint}};
  for (const Race& race : races) {
    table.columns.push_back({{race.shape.is_square() ? title_of(race.shape) : to_string(race.shape),
                              terms::size_for(race.shape.kind())},
                             true});
    fastest.emplace_back(format_seconds(race.ranked[0]->timing->build.median), Tone::faint);
  }
  OrderedGroups<Row, const VariantSummary*> rows;
  ThreadCounts threads;
  for (std::size_t column = races.size(); column > 0; --column) {
    const Race& race = races[column - 1];
    for (const JobSummary* job : race.ranked) {
      Row& row = rows[job->variant];
      row.resize(table.columns.size());
      row[0] = job->variant->name + table.footnote(job->timing->note);
      row[column] = {format_ratio(race.ratio_to_fastest(*job)),
                     job == race.winner() ? Tone::good : Tone::plain};
      row[column].bar = race.ratio_to_fastest(*job) / race.ratio_to_fastest(*race.ranked.back());
      threads.add(*job->timing);
    }
  }
  const auto shown = take_first(rows.groups, report.limit(30, 100));
  table.rows.assign(shown.begin(), shown.end());
  table.rows.push_back(fastest);
  table.notes.insert(fmt::format("Each time is the median of {} repeats{}.",
                                 report.summary.experiment.settings.repeats, threads.describe()));
  return Blocks::of(
      {std::move(table),
       report.omission(rows.groups.size() - shown.size(), "slower method", passed_jobs()),
       report.omission(all.size() - races.size(), report.with_size_noun("smaller"),
                       passed_jobs())});
}

Blocks winners(const ExperimentReport& report, const std::vector<Race>& races) {
  if (report.summary.experiment.settings.repeats < least_race_repeats)
    return {Paragraph{
        fmt::format("No winner is named with fewer than {} repeats.", least_race_repeats)}};
  StatementGroups results;
  for (const Race& race : races) results.add(race_result(race), race.shape);
  const Strings lines = std::move(results).sentences(report.summary.by_shape.size());
  // The headline has said it.
  if (lines.size() == 1 && races.size() == report.summary.by_shape.size() &&
      report.summary.failures == 0 && report.summary.is_alone())
    return {};
  return paragraphs(lines);
}

// Small jobs that ran once are mostly noise, and orders within 25% of each other show no trend.
Blocks chart_of(const ExperimentReport& report, const std::vector<Race>& timed) {
  OrderedGroups<Chart::Series, const VariantSummary*> lines;
  u64 least = 0;
  for (const Race& race : timed) {
    if (!report.summary.is_timed(race.shape)) continue;
    if (least == 0) least = race.shape.cell_count();
    for (const JobSummary* job : race.ranked) {
      lines[job->variant].name = job->variant->name;
      lines[job->variant].points.push_back(
          {race.shape, {std::max(job->timing->build.median, 1e-9)}});
    }
  }
  // 5/4 of the order is 25/16 of the cells.
  if (least == 0 || 16 * Wide{timed.back().shape.cell_count()} < 25 * Wide{least}) return {};
  const auto shown = take_first(lines.groups, Chart::max_series);
  return Blocks::of(
      {Chart{"Time to build one " + report.summary.noun(),
             {{"", {shown.begin(), shown.end()}}},
             true},
       report.omission(lines.groups.size() - shown.size(), "more line", passed_jobs())});
}

Blocks full_times(const ExperimentReport& report, const Race& race) {
  Table table{{{title_of(race.shape) + race.threads.describe()},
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
    table.rows.push_back({job->variant->name + table.footnote(timing.note),
                          format_ratio(race.ratio_to_fastest(*job)),
                          format_seconds(timing.build.median), if_repeated(timing.build.least),
                          if_repeated(timing.build.spread), format_seconds(timing.wall.median),
                          format_bytes(static_cast<double>(timing.peak_bytes))});
  }
  const Omission rest = report.omission(race.ranked.size() - table.rows.size(), "slower method",
                                        passed_jobs() + report.shape_flags(race.shape));
  return Blocks::of({std::move(table), rest});
}

}  // namespace

std::string describe_winner(const ExperimentSummary& summary) {
  if (!summary.is_race() || summary.experiment.settings.repeats < least_race_repeats) return "";
  std::map<std::string, Shapes> wins;
  for (const Race& race : summary.timed_shapes(2))
    if (race.winner() != nullptr) wins[race_result(race)].push_back(race.shape);
  if (wins.size() != 1)
    return wins.empty() ? no_clear_winner
                        : "Which is fastest depends on the " + summary.size_noun();
  const auto& [result, shapes] = *wins.begin();
  if (summary.by_shape.size() == 1) return result;
  return result + " at " +
         (shapes.size() == summary.by_shape.size() ? "every " + summary.size_noun()
                                                   : describe_shapes(shapes));
}

void ExperimentReport::add_times() {
  if (summary.is_race()) {
    const std::vector<Race> races = summary.timed_shapes(2);
    const Blocks race = race_table(*this, races) + winners(*this, races);
    main.add_all(summary.failures > 0 ? Blocks{Section{"Times", race}} : race);
  }
  const bool is_timed = summary.has_timed_shape();
  if (is_timed && !summary.tracks_all_that_pass)
    main.add(omission(summary.counts.passed, "time", passed_jobs()));
  if (!options.details) return;

  const std::vector<Race> timed = summary.timed_shapes(1);
  main.add_all(chart_of(*this, timed));
  const auto largest =
      std::span(timed).last(std::min(timed.size(), ExperimentSummary::shapes_with_times));
  Blocks tables;
  for (const Race& race : largest) tables.add_all(full_times(*this, race));
  if (!tables.empty())
    tables.add(omission(summary.count_shapes_with_passes() - largest.size(),
                        with_size_noun("smaller"), passed_jobs()));
  add_detail(is_timed ? "Times in full" : "Times of single small runs, which are mostly noise",
             std::move(tables));
}

}  // namespace loshu::host

// The squares themselves: which are the same, and what they look like.
#include "report/experiment_report.hpp"
#include "summary/statements.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

using Rows = std::span<const JobSummary>;

// Sentences that say which squares are related, at which orders.
Strings relations(const ExperimentSummary& summary, Relation loosest) {
  StatementGroups statements;
  for (const Rows rows : summary.by_order) {
    const NamedSquares squares = passing_squares(rows);
    Strings lines = relations_among(squares, loosest);
    if (loosest == Relation::family) lines = lines + describe_unrelated(squares);
    for (const std::string& line : lines) statements.add(line, rows[0].order);
  }
  return std::move(statements).lines(summary.by_order.size());
}

Blocks as_sentences(std::span<const std::string> lines) {
  Blocks blocks;
  for (const std::string& line : lines) blocks.add(Paragraph{shortened(line, 1000) + "."});
  return blocks;
}

Blocks linear_forms(const ExperimentReport& report) {
  Table table{{{Text(terms::linear) + " square"}, {terms::order, true}, {"cell (i, j), from 0"}}};
  u64 count = 0;
  for (const auto& [order, squares] : report.summary.gallery.unique_by_order())
    for (const Thumbnail* square : squares)
      if (square->linear_form && square->passed && order > 3 && ++count <= 24)
        table.rows.push_back({shortened(square->name, 160), std::to_string(order),
                              formula_of(order, *square->linear_form)});
  if (count == 0) return {};
  return {
      std::move(table),
      Paragraph{
          {"This lists up to 24 of the squares that have pictures. --json gives each linear_form.",
           Tone::faint}}};
}

Omission omitted_squares(const ExperimentReport& report, Rows rows, u64 count, std::string noun) {
  const u64 order = rows[0].order;
  const bool any_failed = std::ranges::count(rows, Status::fail, &JobSummary::status) > 0;
  Omission omission =
      report.omission(count, std::move(noun),
                      Strings{"--order", std::to_string(order)} +
                          (any_failed ? Strings{"--status", "pass,fail"} : Strings{}) +
                          Strings{"--squares", "squares.txt"});
  omission.bytes = static_cast<double>(count_squares(rows)) * bytes_as_text(order * order, order);
  return omission;
}

// Its name, why it failed, and the other jobs that gave the very same square. Adds them to `jobs`.
HeatMaps::Figure figure_of(const ExperimentReport& report, const Thumbnail& square, Rows rows,
                           u64& jobs) {
  constexpr std::size_t max_names = 3;
  HeatMaps::Figure figure{shortened(square.name, 160), &square.picture};
  Strings names;
  u64 count = 0;
  for (const JobSummary& job : rows) {
    if (job.digests.up_to(Relation::identical) != square.digest || job.passed() != square.passed)
      continue;
    ++count;
    if (job.variant == nullptr) continue;
    if (job.variant->name != square.name) {
      if (names.size() < max_names) names.push_back(shortened(job.variant->name, 160));
    } else if (job.reason != nullptr) {
      figure.remarks.emplace_back(Span{
          "fail: " + shortened(job.reason->text, 120), Tone::bad, {}, report.link_to(job.reason)});
    }
  }
  if (!square.passed && figure.remarks.empty()) figure.remarks.emplace_back("fail", Tone::bad);
  if (count > 1)
    figure.remarks.emplace_back("Also from " + (names.size() == count - 1 && join(names).size() < 80
                                                    ? join_in_prose(names)
                                                    : pluralize(count - 1, "other job")));
  jobs += count;
  return figure;
}

// The page holds each cell's number, and an overlay for each pair of squares.
std::size_t count_that_fit(const Picture& picture, u64 bytes) {
  std::size_t count = HeatMaps::max_figures;
  while (count > 2 && picture.cells.size() * count * (45 + 4 * count) > bytes) --count;
  return count;
}

Blocks heat_maps(const ExperimentReport& report, const Thumbnails& squares, Rows rows, u64 bytes) {
  HeatMaps maps{rows[0].order};
  u64 jobs = 0;
  for (const Thumbnail* square : take_first(squares, count_that_fit(squares[0]->picture, bytes)))
    maps.figures.push_back(figure_of(report, *square, rows, jobs));
  return {std::move(maps),
          squares[0]->is_whole()
              ? omitted_squares(report, rows, count_squares(rows) - jobs, "more square")
              : omitted_squares(report, rows, count_squares(rows), "whole square")};
}

// If they differ in few cells, those are marked. Where the numbers would not fit, a map shows the
// marks.
Blocks pair_as_numbers(std::vector<Diagram> pair) {
  constexpr u64 largest_mapped_order = 40;
  const u64 order = pair[0].order;
  u64 count = 0;
  for (std::size_t k = 0; k < order * order; ++k)
    count += pair[0].cells[k].text != pair[1].cells[k].text ? 1 : 0;
  const bool has_marks = 2 * count <= order * order && order <= largest_mapped_order;
  for (std::size_t k = 0; has_marks && k < order * order; ++k) {
    Diagram::Cell &first = pair[0].cells[k], &second = pair[1].cells[k];
    first.marked = second.marked = first.text != second.text;
    if (order > largest_printed_order) first = {first.marked ? "*" : ""};
  }
  const Paragraph sentence{fmt::format("{} of {} differ between {} and {}{}.", format_count(count),
                                       pluralize(order * order, "cell"), pair[0].caption,
                                       pair[1].caption, has_marks ? ", and are marked *" : "")};
  if (order > largest_printed_order) {
    pair[0].caption = "the cells that differ";
    pair.resize(has_marks ? 1 : 0);
  }
  return {sentence, GridRow{std::move(pair)}};
}

Blocks as_numbers(const ExperimentReport& report, const Thumbnails& squares, Rows rows) {
  const u64 order = rows[0].order;
  const bool is_pair = squares.size() == 2 && squares[0]->is_whole();
  if (!is_pair && order > largest_printed_order) return {};
  GridRow row;
  u64 jobs = 0;
  for (const Thumbnail* square : take_first(squares, 12)) {
    row.grids.push_back(
        Diagram::of(figure_of(report, *square, rows, jobs).name, order, square->picture.cells));
  }
  Blocks blocks = is_pair ? pair_as_numbers(std::move(row.grids)) : Blocks{std::move(row)};
  blocks.add(omitted_squares(report, rows, count_squares(rows) - jobs, "more square"));
  return blocks;
}

}  // namespace

ExperimentReport::Part ExperimentReport::sameness() const {
  Part part;
  const auto has_two = [](Rows rows) {
    return std::ranges::count_if(rows, &JobSummary::passed) > 1;
  };
  if (std::ranges::none_of(summary.by_order, has_two)) return part;
  // In a sweep, the count of distinct squares says most of it.
  const bool has_sweep = std::ranges::any_of(summary.sweeps(), &SweepSummary::has_findings);
  const Strings closest =
      (has_sweep && summary.variant_count > 40) || !summary.tracks_all_that_pass
          ? Strings{}
          : relations(summary, has_sweep ? Relation::identical : Relation::lines);
  const auto said = take_first(closest, 4);
  part.main = as_sentences(said);
  part.main.add(
      Omission{closest.size() - said.size(), "more such group",
               options.details ? "They are among the details." : "--details shows them."});
  if (closest.empty() && summary.classes.distinct() == summary.counts.passed)
    part.main.add(Paragraph{"No two squares are the same, even when rotated or reflected."});
  if (!options.details) return part;

  const Strings with_digests{"--status", "pass", "--json"};
  Blocks blocks{Paragraph{summary.classes.describe() + "."}};
  if (summary.tracks_all_that_pass) {
    Strings lines = relations(summary, Relation::family);
    std::erase_if(lines,
                  [&](const std::string& line) { return std::ranges::count(said, line) > 0; });
    const auto shown = take_first(lines, 40);
    blocks.add_all(as_sentences(shown));
    blocks.add(omission(lines.size() - shown.size(), "more group", with_digests));
  } else {
    blocks.add(omission(summary.counts.passed, "digest", with_digests));
  }
  part.details.add(Section{"How the squares are related", std::move(blocks), true});
  return part;
}

ExperimentReport::Part ExperimentReport::pictures() const {
  constexpr u64 max_bytes = 4'000'000;
  const auto stored = summary.gallery.unique_by_order();
  const bool is_race = !races_in(summary).empty();
  Part part;
  std::vector<Rows> not_stored;
  for (std::size_t open = 0; const Rows rows : summary.by_order) {
    const auto found = stored.find(rows[0].order);
    if (found == stored.end()) {
      if (count_squares(rows) > 0) not_stored.push_back(rows);
      continue;
    }
    const auto& [order, squares] = *found;
    const std::string title = fmt::format("The squares of order {}", order);
    // A pair is part of the answer. Past a few more, pictures start folded.
    const bool is_pair = summary.by_order.size() == 1 && count_squares(rows) <= 2 && !is_race;
    const bool is_folded = is_race || (open > 0 && open + squares.size() > 12);
    open += squares.size();
    Blocks blocks;
    blocks.add_all(options.draws
                       ? heat_maps(*this, squares, rows, max_bytes / count / stored.size())
                       : as_numbers(*this, squares, rows));
    if (is_pair)
      part.main = std::move(blocks);
    else
      part.details.add(Section{title, std::move(blocks), is_folded});
  }
  if (options.draws && !not_stored.empty()) {
    Omission orders = omitted_squares(*this, not_stored[0], not_stored.size(), "more order");
    orders.advice = fmt::format("To write the squares of order {}, run this in the results folder:",
                                not_stored[0][0].order);
    part.details.add(std::move(orders));
  }
  Blocks forms;
  forms.add_all(linear_forms(*this));
  part.details.add(Section{"Formulas", std::move(forms), true});
  return part;
}

}  // namespace loshu::host

// The squares themselves: which are the same, and what they look like.
#include "report/experiment_report.hpp"
#include "summary/statements.hpp"

namespace loshu::host {
namespace {

u64 count_with_squares(JobSpan jobs) {
  return static_cast<u64>(std::ranges::count_if(jobs, &JobSummary::has_square));
}

// "squares of order 5"
std::string name_of_all(Shape shape) { return plural_for(shape.kind()) + " of " + title_of(shape); }

// Those of tracked variants.
NamedSquares passing_squares(JobSpan jobs) {
  NamedSquares squares;
  for (const JobSummary& job : jobs)
    if (job.passed() && job.variant != nullptr) squares.push_back({job.variant->name, job.digests});
  return squares;
}

// Sentences that say which squares are related, at which shapes.
Strings relations(const ExperimentSummary& summary, Relation loosest) {
  if (!summary.tracks_all_that_pass) return {};
  StatementGroups statements;
  for (const JobSpan jobs : summary.by_shape) {
    const NamedSquares squares = passing_squares(jobs);
    for (const std::string& line :
         relations_among(squares, loosest) + (loosest == Relation::family
                                                  ? describe_unrelated(squares, summary.noun())
                                                  : Strings{}))
      statements.add(line, jobs[0].shape);
  }
  return std::move(statements).sentences(summary.by_shape.size());
}

Omission omitted_squares(const ExperimentReport& report, JobSpan jobs, u64 count,
                         std::string noun) {
  const Shape shape = jobs[0].shape;
  Omission omission = report.omission(
      count, std::move(noun),
      report.shape_flags(shape) + Strings{"--status",
                                          report.summary.counts.wrong() > 0 ? "pass,fail" : "pass",
                                          "--squares", "squares.txt"});
  omission.bytes =
      static_cast<double>(count_with_squares(jobs)) * bytes_as_text(shape.cell_count(), shape);
  return omission;
}

// With why it failed, and the other jobs that gave the very same square. Adds their number to
// `shown_jobs`.
HeatMaps::Figure figure_of(const ExperimentReport& report, const Thumbnail& square, JobSpan jobs,
                           u64& shown_jobs) {
  HeatMaps::Figure figure{square.name, &square.picture};
  Strings others;
  const Reason* reason = nullptr;
  u64 count = 0;
  for (const JobSummary& job : jobs) {
    if (job.digests.up_to(Relation::identical) != square.digest || job.passed() != square.passed)
      continue;
    if (++count == 1) reason = job.reason;
    if (job.variant != nullptr && job.variant->name != square.name && others.size() < 3)
      others.push_back(job.variant->name);
  }
  shown_jobs += count;
  if (!square.passed)
    figure.remarks.emplace_back(
        Span{reason != nullptr ? "fail: " + shortened_in_middle(reason->text, 100) : "fail",
             Tone::bad,
             {},
             report.link_to(reason)});
  const bool names_all = others.size() == count - 1 && join(others).size() < 80;
  if (count > 1)
    figure.remarks.emplace_back(
        "Also from " + (names_all ? join_in_prose(others) : pluralize(count - 1, "other job")));
  return figure;
}

Blocks heat_maps(const ExperimentReport& report, const Thumbnails& squares, JobSpan jobs,
                 u64 bytes) {
  HeatMaps maps{jobs[0].shape};
  u64 shown_jobs = 0;
  for (const Thumbnail* square :
       take_first(squares, HeatMaps::count_that_fit(squares[0]->picture, bytes)))
    maps.figures.push_back(figure_of(report, *square, jobs, shown_jobs));
  const bool is_whole = squares[0]->is_whole();
  return Blocks::of(
      {std::move(maps),
       omitted_squares(report, jobs, count_with_squares(jobs) - (is_whole ? shown_jobs : 0),
                       (is_whole ? "more " : "whole ") + noun_for(jobs[0].shape.kind()))});
}

}  // namespace

void ExperimentReport::add_relations() {
  if (summary.has_programs()) add_groups_of_programs();
  if (summary.counts.passed == summary.count_shapes_with_passes()) return;
  // In a sweep, the count of distinct squares says most of it.
  const bool is_all_sweeps = std::ranges::all_of(summary.sweeps(), &SweepSummary::has_findings);
  const Strings closest =
      (is_all_sweeps && summary.variant_count > 40) || summary.has_programs()
          ? Strings{}
          : relations(summary, summary.has_sweep() ? Relation::identical : Relation::lines);
  const std::string title = "How the " + summary.noun() + "s are related";
  const auto brief = take_first(closest, 4);
  main.add_all(paragraphs(brief));
  main.add(Omission{closest.size() - brief.size(), "more such group",
                    options.details ? "See '" + title + "'." : "--details shows them."});
  if (closest.empty() && summary.classes.distinct() == summary.counts.passed)
    main.add(
        Paragraph{"No two " + summary.noun() + "s are the same, even when rotated or reflected."});
  if (!options.details) return;

  Strings lines = relations(summary, Relation::family);
  std::erase_if(lines,
                [&](const std::string& line) { return std::ranges::count(brief, line) > 0; });
  const auto shown = take_first(lines, 40);
  Blocks blocks =
      Blocks{Paragraph{summary.classes.describe(summary.noun()) + "."}} + paragraphs(shown);
  const bool has_all = summary.tracks_all_that_pass;
  blocks.add(omission(has_all ? lines.size() - shown.size() : summary.counts.passed,
                      has_all ? "more group" : "digest", {"--status", "pass", "--json"}));
  add_detail(title, std::move(blocks));
}

void ExperimentReport::add_squares() {
  // Only the squares of a single shape can be part of the brief answer.
  if (!options.details && summary.by_shape.size() > 1) return;
  constexpr u64 max_bytes = 4'000'000;
  const auto stored = summary.gallery.unique_by_shape();
  Blocks pictures;
  Table formulas{
      {{Text(terms::linear) + " square"}, {terms::order, true}, {"cell (i, j), from 0"}}};
  formulas.notes.insert(
      "These are from the first few pictures. --json has each job's linear_form.");
  std::vector<JobSpan> not_stored;
  for (std::size_t open = 0; const JobSpan jobs : summary.by_shape) {
    if (!stored.contains(jobs[0].shape)) {
      if (count_with_squares(jobs) > 0) not_stored.push_back(jobs);
      continue;
    }
    const auto& [shape, squares] = *stored.find(jobs[0].shape);
    Blocks blocks = heat_maps(*this, squares, jobs,
                              max_bytes / summary.plan.experiments.size() / stored.size());
    // One small square, or a pair, is part of the answer. Past a dozen, pictures start folded.
    const bool is_few = count_with_squares(jobs) <= 2 && squares[0]->is_whole() &&
                        (squares.size() == 2 || is_printed(shape));
    const bool is_folded = summary.is_race() || (open > 0 && open + squares.size() > 12);
    open += squares.size();
    if (is_few && summary.by_shape.size() == 1 && !is_folded)
      main.add_all(std::move(blocks));
    else
      pictures.add(Section{"The " + name_of_all(shape), std::move(blocks), is_folded});
    for (const Thumbnail* square : take_first(squares, 8))
      if (square->linear_form && square->passed && shape.side() > 3)
        formulas.rows.push_back(
            {square->name, to_string(shape), formula_of(shape.side(), *square->linear_form)});
  }
  if (!not_stored.empty()) {
    Omission shapes =
        omitted_squares(*this, not_stored[0], not_stored.size(), with_size_noun("more"));
    shapes.purpose = "the " + name_of_all(not_stored[0][0].shape);
    pictures.add(std::move(shapes));
  }
  if (options.details) details.insert(details.begin(), pictures.begin(), pictures.end());
  add_detail("Formulas", Blocks::of({std::move(formulas)}));
}

}  // namespace loshu::host

#include "report/reports.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_in_a_list = 100;

class MarkdownPage {
 public:
  // All text is escaped, but for a command, which is a block of code.
  void heading(std::size_t level, std::string_view title) {
    text += fmt::format("\n{} {}\n", std::string(level, '#'), markdown_text(title));
  }
  void paragraph(std::string_view words) { text += fmt::format("\n{}\n", markdown_text(words)); }
  void command(std::string_view line) { text += fmt::format("\n    {}\n", line); }

  void bullets(const Strings& lines) {
    if (!lines.empty()) text += '\n';
    for (const std::string& line : lines) text += fmt::format("- {}\n", markdown_text(line));
  }

  void omissions(const std::vector<Omission>& all) {
    for (const Omission& omission : all) {
      paragraph(omission.sentence() + " In this folder, run:");
      command(omission.command("."));
    }
  }

  // `alignment` has l or r for each column.
  void begin_table(const Strings& headings, std::string_view alignment) {
    text += '\n';
    row(headings);
    for (const char side : alignment) text += side == 'r' ? "|--:" : "|---";
    text += "|\n";
  }
  void row(Strings cells) {
    std::ranges::transform(cells, cells.begin(), markdown_text);
    text += fmt::format("| {} |\n", join(cells, " | "));
  }

  std::string text;
};

void add_sweep(MarkdownPage& page, const SweepSummary& sweep) {
  page.heading(3, "Findings for " + sweep.title());
  const auto findings = sweep.findings(max_in_a_list);
  page.begin_table({"Where", "Outcome or property", "Jobs", "Distinct"}, "llrr");
  for (const Findings& found : findings.items)
    for (const auto& [what, jobs, distinct, is_property] : found.lines())
      page.row({found.where(), what, jobs, distinct});
  page.paragraph("Distinct is up to rotation and reflection.");
  page.omissions(findings.omissions);
  page.bullets(sweep.values.remarks());
  const auto tables = sweep.effects(max_in_a_list);
  for (const ValueTable& effects : tables.items) {
    page.heading(4, "Counts for each value, " + effects.title);
    if (!effects.lines.empty()) page.begin_table(ValueTableRow::headings(), "llrrrl");
    for (const ValueTableRow& line : effects.lines) page.row(line.cells());
    page.omissions(effects.omissions);
  }
  page.omissions(tables.omissions);
}

void add_variants(MarkdownPage& page, const ExperimentSummary& summary) {
  page.heading(3, "Methods");
  page.paragraph("Properties are as observed at the orders tried, not proved.");
  page.begin_table({"Method", "Pass", "Fail", "Unsupported", "Coverage", "Properties"}, "lrrrll");
  const auto variants = summary.describe_variants(max_in_a_list);
  for (const auto& [variant, coverage, properties, no_property] : variants.items) {
    const JobCounts& counts = variant->counts;
    page.row({variant->name, format_count(counts.passed), format_count(counts.failed),
              format_count(counts.unsupported()), coverage,
              join(describe_each(properties), "; ") + no_property});
  }
  page.omissions(variants.omissions);
}

void add_times(MarkdownPage& page, const ExperimentSummary& summary) {
  const auto races = summary.races(max_race_tables);
  if (races.empty()) return;
  page.heading(3, "Time");
  page.paragraph("Build is the method's own time, and total includes verifying.");
  const auto winners = summary.winners(max_in_a_list);
  page.bullets(winners.items);
  page.omissions(winners.omissions);
  for (const OrderSummary& order : races.items) {
    const Strings headings = order.timing_headings();
    page.begin_table(
        Strings{fmt::format("Order {} {}", order.order, order.describe_threads())} + headings,
        "l" + std::string(headings.size(), 'r'));
    const auto ranked = summary.ranked(order, max_in_a_list);
    for (const JobSummary* job : ranked.items) {
      const auto& note = job->timing->note;
      page.row(Strings{job->variant->name + (note ? " (" + *note + ")" : "")} +
               order.timing_cells(*job));
    }
    page.omissions(ranked.omissions);
  }
  page.omissions(races.omissions);
}

void add_experiment(MarkdownPage& page, const ExperimentSummary& summary) {
  page.heading(2, summary.experiment.name);
  page.paragraph(join(
      Strings{fmt::format("At {}.", some_orders(summary.experiment.orders))} + summary.caveats(),
      " "));
  const auto sweeps = summary.sweeps(max_in_a_list);
  for (const SweepSummary* sweep : sweeps.items) add_sweep(page, *sweep);
  page.omissions(sweeps.omissions);
  add_variants(page, summary);
  if (const auto kinship = summary.kinship(max_in_a_list); !kinship.empty()) {
    page.heading(3, "Kinship");
    page.bullets(kinship.items);
    page.omissions(kinship.omissions);
  }
  add_times(page, summary);
}

}  // namespace

std::string summary_markdown(const Summary& summary) {
  const auto& [plan, shard, provenance, splits_orders] = summary.manifest;
  MarkdownPage page{fmt::format("# {}\n\n**{}.**\n", markdown_text(plan.name), summary.headline())};
  page.paragraph(fmt::format("loshu {}, started {}, on {}.", provenance.version, provenance.started,
                             summary.describe_hardware()));
  page.bullets(summary.caveats());
  for (const ExperimentSummary* experiment : summary.experiments().items)
    add_experiment(page, *experiment);

  const auto failures = summary.failures.first(max_in_a_list);
  for (const Record* job : failures.items) {
    page.heading(2, fmt::format("Failed: {} at order {}", job->name, job->order));
    page.paragraph(fmt::format("{}: {}", name_of(job->status), job->reason));
    page.bullets(witnesses(job->verdict));
    page.paragraph("To reproduce it:");
    page.command(reproduce_command(*job, plan));
  }
  page.omissions(failures.omissions);
  if (const u64 allowed = summary.allowed_failures.count(); allowed > 0)
    page.omissions({{"the reasons for " + pluralize(allowed, "failure") + " that the config allows",
                     {"--status", "fail"}}});
  return page.text;
}

}  // namespace loshu::host

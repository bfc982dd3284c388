#include "report/reports.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t most_in_a_list = 100;

class MarkdownPage {
 public:
  // All text is escaped, but for a command, which is a block of code.
  void heading(std::size_t level, std::string_view title) {
    text += fmt::format("\n{} {}\n", std::string(level, '#'), markdown_text(title));
  }
  void paragraph(std::string_view words) { text += fmt::format("\n{}\n", markdown_text(words)); }
  void command(std::string_view line) { text += fmt::format("\n    {}\n", line); }

  void bullets(const Words& lines) {
    if (!lines.empty()) text += '\n';
    for (const std::string& line : lines) text += fmt::format("- {}\n", markdown_text(line));
  }

  void cuts(const std::vector<Cut>& all) {
    for (const Cut& cut : all) {
      paragraph(cut.sentence() + " In this folder, run:");
      command(cut.command("."));
    }
  }

  // `alignment` has l or r for each column.
  void begin_table(const Words& headings, std::string_view alignment) {
    text += '\n';
    row(headings);
    for (const char side : alignment) text += side == 'r' ? "|--:" : "|---";
    text += "|\n";
  }
  void row(Words cells) {
    std::ranges::transform(cells, cells.begin(), markdown_text);
    text += fmt::format("| {} |\n", joined(cells, " | "));
  }

  std::string text;
};

void add_sweep(MarkdownPage& page, const FamilySummary& sweep) {
  page.heading(3, "Findings for " + sweep.title());
  const auto findings = sweep.findings(most_in_a_list);
  page.begin_table({"Where", "Outcome or property", "Jobs", "Distinct"}, "llrr");
  for (const Findings& found : findings.items)
    for (const auto& [what, jobs, distinct, is_property] : found.lines())
      page.row({found.where(), what, jobs, distinct});
  page.paragraph("Distinct is up to rotation and reflection.");
  page.cuts(findings.cuts);
  page.bullets(sweep.values.remarks());
  const auto tables = sweep.effects(most_in_a_list);
  for (const Effects& effects : tables.items) {
    page.heading(4, "Counts for each value, " + effects.title);
    if (!effects.lines.empty()) page.begin_table(ValuesLine::headings(), "llrrrl");
    for (const ValuesLine& line : effects.lines) page.row(line.cells());
    page.cuts(effects.cuts);
  }
  page.cuts(tables.cuts);
}

void add_variants(MarkdownPage& page, const ExperimentSummary& summary) {
  page.heading(3, "Methods");
  page.paragraph("Properties are as observed at the orders tried, not proved.");
  page.begin_table({"Method", "Pass", "Fail", "Unsupported", "Coverage", "Properties"}, "lrrrll");
  const auto variants = summary.facts(most_in_a_list);
  for (const auto& [variant, coverage, properties, no_property] : variants.items) {
    const Counts& counts = variant->counts;
    page.row({variant->name, grouped(counts.passed), grouped(counts.failed),
              grouped(counts.unsupported()), coverage,
              joined(describe_each(properties), "; ") + no_property});
  }
  page.cuts(variants.cuts);
}

void add_times(MarkdownPage& page, const ExperimentSummary& summary) {
  const auto races = summary.races(most_race_tables);
  if (races.empty()) return;
  page.heading(3, "Time");
  page.paragraph("Build is the method's own time, and total includes verifying.");
  const auto winners = summary.winners(most_in_a_list);
  page.bullets(winners.items);
  page.cuts(winners.cuts);
  for (const OrderSummary& order : races.items) {
    const Words headings = order.timing_headings();
    page.begin_table(
        Words{fmt::format("Order {} {}", order.order, order.describe_threads())} + headings,
        "l" + std::string(headings.size(), 'r'));
    const auto ranked = summary.ranked(order, most_in_a_list);
    for (const Row* job : ranked.items) {
      const auto& note = job->timing->note;
      page.row(Words{job->variant->name + (note ? " (" + *note + ")" : "")} +
               order.timing_cells(*job));
    }
    page.cuts(ranked.cuts);
  }
  page.cuts(races.cuts);
}

void add_experiment(MarkdownPage& page, const ExperimentSummary& summary) {
  page.heading(2, summary.experiment.name);
  page.paragraph(joined(
      Words{fmt::format("At {}.", some_orders(summary.experiment.orders))} + summary.caveats(),
      " "));
  const auto sweeps = summary.sweeps(most_in_a_list);
  for (const FamilySummary* sweep : sweeps.items) add_sweep(page, *sweep);
  page.cuts(sweeps.cuts);
  add_variants(page, summary);
  if (const auto kinship = summary.kinship(most_in_a_list); !kinship.empty()) {
    page.heading(3, "Kinship");
    page.bullets(kinship.items);
    page.cuts(kinship.cuts);
  }
  add_times(page, summary);
}

}  // namespace

std::string summary_markdown(const Summary& summary) {
  const auto& [plan, shard, origin] = summary.manifest;
  MarkdownPage page{fmt::format("# {}\n\n**{}.**\n", markdown_text(plan.name), summary.headline())};
  page.paragraph(fmt::format("loshu {}, started {}, on {}.", origin.version, origin.started,
                             summary.describe_hardware()));
  page.bullets(summary.caveats());
  for (const ExperimentSummary* experiment : summary.experiments().items)
    add_experiment(page, *experiment);

  const auto failures = summary.failures.first(most_in_a_list);
  for (const Record* job : failures.items) {
    page.heading(2, fmt::format("Failed: {} at order {}", job->name, job->order));
    page.paragraph(fmt::format("{}: {}", name_of(job->status), job->reason));
    page.bullets(witnesses(job->verdict));
    page.paragraph("To reproduce it:");
    page.command(reproduce_command(*job, plan));
  }
  page.cuts(failures.cuts);
  if (const u64 allowed = summary.allowed_failures.count(); allowed > 0)
    page.cuts({{"the reasons for " + counted(allowed, "failure") + " that the config allows",
                {"--status", "fail"}}});
  return page.text;
}

}  // namespace loshu::host

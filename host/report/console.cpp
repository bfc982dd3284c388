#include "report/console_order.hpp"
#include "report/reports.hpp"
#include "summary/order_patterns.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t max_statements_printed = 8;

struct SummaryPrinter {
  void print_lines(const Strings& lines, TextStyle tone = TextStyle::plain) const {
    for (const std::string& line : lines) out.print_wrapped("  " + line, 4, tone);
  }

  void print_omissions(const std::vector<Omission>& omissions) const {
    for (const Omission& omission : omissions) {
      print_lines({omission.sentence() + (folder ? "" : " Run it with -o DIR, and then:")},
                  TextStyle::faint);
      out.print("  $ " + omission.command(folder.value_or("DIR")), TextStyle::faint);
    }
  }

  void print_excerpt(const std::string& title, const Excerpt<std::string>& listing) const {
    if (listing.empty()) return;
    if (!title.empty()) out.print_heading(title);
    print_lines(listing.items);
    print_omissions(listing.omissions);
  }

  void print_sweep(const SweepSummary& sweep) const {
    out.print_heading("Findings for " + sweep.title());
    const auto findings = sweep.findings(max_statements_printed);
    std::vector<TableRow> rows;
    for (const Findings& found : findings.items) {
      rows.push_back({{found.where(), TextStyle::strong},
                      {"jobs", TextStyle::faint},
                      {"distinct", TextStyle::faint}});
      for (const auto& [what, jobs, distinct, is_property] : found.lines())
        rows.push_back({(is_property ? "    " : "  ") + what, jobs, distinct});
    }
    out.print_table(rows, "lrr");
    print_lines({"distinct is up to rotation and reflection"}, TextStyle::faint);
    print_omissions(findings.omissions);
    print_lines(sweep.values.remarks());

    const auto tables = sweep.effects(max_statements_printed);
    for (const ValueTable& effects : tables.items) {
      out.print_heading(fmt::format("Counts for each value, {}", effects.title));
      rows = {headings({"", "jobs", "pass", "fail", ValueTableRow::headings().back()})};
      for (const ValueTableRow& line : effects.lines) {
        const Strings cells = line.cells();
        rows.emplace_back(cells.begin() + 1, cells.end())[0].text.insert(0, line.parameter + " = ");
      }
      if (rows.size() > 1) out.print_table(rows, "lrrrl");
      print_omissions(effects.omissions);
    }
    print_omissions(tables.omissions);
  }

  void print_variants(const ExperimentSummary& summary) const {
    std::vector<TableRow> rows{headings({"method", "pass", "fail", "passes at"})}, observed;
    const auto variants = summary.describe_variants(max_variants_in_detail);
    for (const auto& [variant, coverage, properties, no_property] : variants.items) {
      const JobCounts& counts = variant->counts;
      rows.push_back(
          {variant->name,
           format_count(counts.passed),
           {format_count(counts.failed), counts.failed > 0 ? TextStyle::bad : TextStyle::plain},
           counts.passed > 0   ? describe_orders(variant->orders_with(Status::pass))
           : counts.failed > 0 ? ""
                               : "(it covers none of these orders)"});
      for (std::string name = variant->name; const std::string& line : describe_each(properties))
        observed.push_back({std::exchange(name, ""), line});
    }
    out.print();
    out.print_table(rows, "lrrl");
    if (!observed.empty()) {
      out.print_heading("Properties observed at the orders tried (not proved)");
      out.print_table(observed, "ll");
    }
    print_omissions(variants.omissions);
  }

  void print_some_variants(const ExperimentSummary& summary) const {
    constexpr std::size_t few = 3;
    const auto variants =
        summary.describe_variants(summary.sweeps(1).empty() ? max_variants_in_detail : few);
    out.print_heading("Variants, with those that pass first");
    for (const auto& [variant, coverage, properties, no_property] : variants.items) {
      out.print("  " + variant->name);
      for (const std::string& line : Strings{coverage} + describe_each(properties))
        out.print_wrapped("    " + line, 6);
    }
    print_omissions(variants.omissions);
  }

  static bool has_speed_row(const VariantSummary& variant, const ExperimentSummary& summary) {
    return variant.is_timed() && summary.variant_count <= max_variants_in_detail;
  }

  void print_speed(const ExperimentSummary& summary) const {
    std::vector<TableRow> rows{headings({"method", "build", "total", "cells/s"})};
    for (const VariantSummary* variant : summary.variants(max_variants_in_detail).items) {
      if (!has_speed_row(*variant, summary)) continue;
      const Strings cells = Strings{variant->name} + variant->time_cells("*");
      rows.emplace_back(cells.begin(), cells.end());
    }
    const auto winners = summary.winners(max_statements_printed);
    const auto races = summary.races(0);
    if (rows.size() == 1 && races.empty()) return;
    out.print_heading("Speed, over the orders at which each passed");
    if (rows.size() > 1) out.print_table(rows, "lrrr");
    print_excerpt("", winners);
    if (winners.omissions.empty()) print_omissions(races.omissions);
  }

  void print_experiment(const ExperimentSummary& summary, bool titled) const {
    const Experiment& experiment = summary.experiment;
    if (titled)
      out.print_heading(fmt::format("== {}: {}", experiment.name, some_orders(experiment.orders)));
    print_lines(summary.caveats());
    const auto sweeps = summary.sweeps(max_statements_printed);
    for (const SweepSummary* sweep : sweeps.items) print_sweep(*sweep);
    print_omissions(sweeps.omissions);

    // What follows a sweep's findings should not push them off the screen.
    const std::size_t few = sweeps.empty() ? max_variants_in_detail : 16;
    const bool has_few_variants = summary.variant_count <= few;
    const bool shows_each_job = has_few_variants &&
                                experiment.orders.size() <= max_orders_in_detail &&
                                (sweeps.empty() || summary.counts.jobs <= few);
    if (shows_each_job) {
      for (const auto rows : summary.by_order) print_order(out, summary, OrderSummary(rows));
    } else {
      has_few_variants ? print_variants(summary) : print_some_variants(summary);
      if (summary.variant_count > 1)
        print_excerpt("Kinship", summary.kinship(has_few_variants ? max_statements_printed : 0));
      print_speed(summary);
    }

    std::set<std::string> notes;
    for (const VariantSummary* variant : summary.variants(max_variants_in_detail).items)
      if (variant->timing_note && (shows_each_job || has_speed_row(*variant, summary)))
        notes.insert("* " + *variant->timing_note);
    if (summary.has_fingerprints)
      notes.insert("normality by fingerprint; --json gives the chance of a false pass");
    print_lines({notes.begin(), notes.end()}, TextStyle::faint);
  }

  void print_failures(const Summary& summary, std::size_t limit) const {
    constexpr std::size_t max_witnesses = 8;
    const auto failures = summary.failures.first(limit);
    for (const Record* job : failures.items) {
      out.print_heading(job->describe(*job), TextStyle::bad);
      const Strings witnesses = witnesses_beyond_reason(job->verdict);
      const auto shown = take_first(witnesses, max_witnesses);
      print_lines({shown.begin(), shown.end()});
      if (witnesses.size() > shown.size())
        print_lines(
            {fmt::format("and {} more, which --json gives", witnesses.size() - shown.size())},
            TextStyle::faint);
      out.print("  $ " + reproduce_command(*job, summary.manifest.plan), TextStyle::faint);
    }
    if (!failures.omissions.empty()) out.print();
    print_omissions(failures.omissions);
  }

  const Screen& out;
  const std::optional<fs::path>& folder;
};

}  // namespace

void print_summary(const Screen& out, const Summary& summary,
                   const std::optional<fs::path>& folder) {
  const SummaryPrinter printer{out, folder};
  out.print(summary.headline() + ".", summary.failures.count() > 0 ? TextStyle::bad
                                      : summary.is_success()       ? TextStyle::good
                                                                   : TextStyle::strong);
  printer.print_lines(summary.caveats());
  bool has_findings = false;  // failures should not push those off the screen
  for (const ExperimentSummary* experiment : summary.experiments().items) {
    printer.print_experiment(*experiment, summary.manifest.plan.experiments.size() > 1);
    has_findings |= !experiment->sweeps(1).empty();
  }
  printer.print_failures(summary, has_findings ? 2 : 10);
}

}  // namespace loshu::host

#include "report/reports.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

constexpr std::size_t most_markdown_failures = 200;

std::string table_row(Words cells) {
  std::ranges::transform(cells, cells.begin(), markdown_text);
  return fmt::format("| {} |\n", joined(cells, " | "));
}

std::string bullets(const Words& lines) {
  std::string text;
  for (const std::string& line : lines) text += fmt::format("- {}\n", markdown_text(line));
  return text.empty() ? text : "\n" + text;
}

std::string table_of_times(const OrderSummary& order) {
  std::string text =
      fmt::format("\n| Order {} {} {}|---|--:|--:|--:|--:|--:|--:|\n", order.order,
                  describe_threads(order.ranked), table_row(order.timing_headings()));
  for (const Record* job : order.ranked)
    text += fmt::format("| {} {}", markdown_text(job->name), table_row(order.timing_cells(*job)));
  return text;
}

std::string section(const ExperimentSummary& summary) {
  std::string text = fmt::format(
      "\n## {}\n\nAt {}. Properties are as observed at the orders tried, not proved. "
      "Build is the method's own time, and total includes verifying.\n\n",
      markdown_text(summary.experiment->name), some_orders(summary.experiment->orders));
  text +=
      "| Method | Pass | Fail | Unsupported | Build | Total | Cells/s | Properties "
      "|\n|---|--:|--:|--:|--:|--:|--:|---|\n";
  for (const MethodSummary& method : summary.methods) {
    Words cells = method.cells(" (" + method.timing_note.value_or("") + ")");
    cells.push_back(joined(describe_each(method.properties), "; "));
    text += table_row(cells);
  }
  for (const OrderSummary* order : summary.largest_ranked()) text += table_of_times(*order);
  Words kinship = summary.relations();
  if (const std::string classes = summary.describe_classes(); !classes.empty())
    kinship.insert(kinship.begin(), classes);
  return text + bullets(summary.winners()) + bullets(kinship);
}

}  // namespace

std::string summary_markdown(const Summary& summary) {
  const Manifest& manifest = summary.manifest;
  std::string text =
      fmt::format("# {}\n\n**{}.**\n\n{}\n", markdown_text(manifest.plan.name), summary.headline(),
                  markdown_text(fmt::format("loshu {}, started {}, on {}.", manifest.version,
                                            manifest.started, summary.describe_hardware())));
  for (const ExperimentSummary& experiment : summary.experiments) text += section(experiment);
  for (const Record* job : first_few(summary.failures, most_markdown_failures)) {
    text += fmt::format("\n## Failed: {} at order {}\n\n{}: {}\n{}\nTo reproduce it:\n\n    {}\n",
                        markdown_text(job->name), job->order, name_of(job->status),
                        markdown_text(job->reason), bullets(witnesses(job->verdict)),
                        reproduce_command(*job, manifest.plan));
  }
  if (summary.failures.size() > most_markdown_failures)
    text += fmt::format("\nsummary.csv has the other {} failures.\n",
                        summary.failures.size() - most_markdown_failures);
  return text;
}

}  // namespace loshu::host

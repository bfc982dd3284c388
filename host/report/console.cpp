#include "report/reports.hpp"

#include "report/diagrams.hpp"
#include "support/escape.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace loshu::host {
namespace {

constexpr std::size_t most_orders_in_detail = 4, most_methods_shown = 40, most_statements_shown = 8,
                      most_failures_shown = 10;
constexpr u64 largest_printed_order = 12;

void print_some(const Screen& out, const Words& lines, std::size_t most,
                std::string_view where_rest_is = {}) {
  for (const std::string& line : first_few(lines, most)) out.print_wrapped("  " + line, 4);
  if (lines.size() > most)
    out.print(fmt::format("  and {} more{}", lines.size() - most, where_rest_is), Tone::faint);
}

// Each block is a name, then rows of one width. As many as fit share their lines.
void print_side_by_side(const Screen& out, const std::vector<Words>& blocks) {
  constexpr std::size_t gap = 2;
  Words lines;
  const auto flush = [&] {
    if (lines.empty()) return;
    out.print();
    out.print(lines[0]);
    for (const std::string& line : std::span(lines).subspan(1)) out.print_starred(line);
    lines.clear();
  };
  for (const Words& block : blocks) {
    const std::size_t width = std::max(width_of(block[0]), block[1].size());
    if (!lines.empty() && width_of(lines[0]) + width > Screen::width) flush();
    lines.resize(block.size());
    for (std::size_t i = 0; i < block.size(); ++i)
      lines[i] += block[i] + std::string(width + gap - width_of(block[i]), ' ');
  }
  flush();
}

// Identical squares are shown once.
void print_squares(const Screen& out, const Jobs& jobs) {
  std::vector<Words> blocks;
  std::set<u64> shown;
  for (const Record* job : jobs) {
    Words block = square_lines(*job);
    if (block.empty() || !job->verdict || !shown.insert(job->verdict->digest).second) continue;
    block.insert(block.begin(), printable(job->name));
    blocks.push_back(std::move(block));
  }
  print_side_by_side(out, blocks);
}

// Where the numbers would not fit, a map shows just the marks.
void print_differences(const Screen& out, const std::vector<Diagram>& pair) {
  out.print("  " + describe_differences(pair) + ", and are marked *");
  const u64 n = pair[0].order;
  if (n > largest_printed_order) {
    out.print();
    for (u64 i = 0; i < n; ++i) {
      Words marks;
      for (u64 j = 0; j < n; ++j) marks.emplace_back(pair[0].at(i, j).marked ? "*" : ".");
      out.print_starred(joined(marks, 2 * n <= Screen::width ? " " : ""));
    }
    return;
  }
  std::vector<Words> blocks;
  for (const Diagram& square : pair) {
    Words& block = blocks.emplace_back(1, printable(square.caption));
    for (const std::string& line : diagram_lines(square, Spacing::tight))
      block.push_back(line + " ");
  }
  print_side_by_side(out, blocks);
}

TableRow headings(const Words& names) {
  TableRow row;
  for (const std::string& name : names) row.emplace_back(name, Tone::faint);
  return row;
}

TableRow job_row(const Record& job) {
  if (!job.passed() || !job.timing || !job.verdict)
    return {job.name, {name_of(job.status), Tone::bad}};
  Words properties = (job.verdict->holds - Properties::basic()).names();
  if (!job.untested().empty())
    properties.push_back("not tested: " + listed(job.untested().names()));
  return {job.name,
          {name_of(job.status), Tone::good},
          (job.timing->build ? format_seconds(job.timing->build->median) : "-") +
              (job.timing->note ? "*" : ""),
          format_seconds(job.timing->wall.median),
          joined(properties)};
}

void print_timings(const Screen& out, const OrderSummary& order) {
  std::vector<TableRow> rows{headings(order.timing_headings())};
  rows[0].insert(rows[0].begin(), {describe_threads(order.ranked), Tone::faint});
  for (const Record* job : order.ranked) {
    TableRow& row = rows.emplace_back(1, job->name);
    for (std::string& cell : order.timing_cells(*job)) row.emplace_back(std::move(cell));
  }
  out.print();
  out.print_table(rows, "lrrrrrr");
}

void print_order(const Screen& out, const OrderSummary& order, const Experiment& experiment) {
  if (order.jobs.empty())
    return out.print_heading(fmt::format("Order {}: no method covers it", order.order));
  out.print_heading(fmt::format("Order {}", order.order));
  std::vector<TableRow> rows{headings({"method", "verdict", "build", "total", "properties"})};
  for (const Record* job : order.jobs) rows.push_back(job_row(*job));
  out.print_table(rows, "llrrl");
  if (experiment.settings.repeats > 1 && !order.ranked.empty()) print_timings(out, order);

  if (const std::string speed = order.describe_speed(); !speed.empty()) print_some(out, {speed}, 1);

  const NamedSquares squares = order.squares();
  for (const Words& lines :
       {relations_among(squares), describe_unrelated(squares), describe_linear(squares)})
    print_some(out, lines, lines.size());
  const bool is_all_said =
      squares.size() == 2 && squares[0].verdict->kinship && squares[1].verdict->kinship;
  if (squares.size() > 1 && !is_all_said)
    out.print_wrapped("  " + describe_classes(squares), 4, Tone::faint);

  const std::vector<Diagram> pair = order.differences();
  pair.empty() ? print_squares(out, order.jobs) : print_differences(out, pair);
}

void print_methods(const Screen& out, const ExperimentSummary& summary) {
  std::vector<TableRow> rows{
      headings({"method", "pass", "fail", "unsupported", "build", "total", "cells/s"})};
  std::vector<TableRow> observed;
  for (const MethodSummary& method : first_few(summary.methods, most_methods_shown)) {
    const Words cells = method.cells("*");
    rows.emplace_back(cells.begin(), cells.end())[2].tone =
        method.failed > 0 ? Tone::bad : Tone::plain;
    for (std::string name = method.name; const std::string& line : describe_each(method.properties))
      observed.push_back({std::exchange(name, ""), line});
  }
  out.print();
  out.print_table(rows, "lrrrrrr");
  if (summary.methods.size() > most_methods_shown)
    out.print(fmt::format("  and {} more; -o DIR or --json gives them all",
                          summary.methods.size() - most_methods_shown),
              Tone::faint);

  if (!observed.empty()) {
    out.print_heading("Properties observed at the orders tried (not proved)");
    out.print_table(observed, "ll");
  }
  Words kinship = summary.relations();
  if (const std::string classes = summary.describe_classes();
      !classes.empty() && summary.methods.size() > 1)
    kinship.insert(kinship.begin(), classes);
  for (const auto& [title, lines] : {std::pair{"Kinship", kinship}, {"Speed", summary.winners()}}) {
    if (lines.empty()) continue;
    out.print_heading(title);
    print_some(out, lines, most_statements_shown, "; with -o DIR, summary.md has them all");
  }
}

void print_experiment(const Screen& out, const ExperimentSummary& summary, bool titled) {
  const Experiment& experiment = *summary.experiment;
  if (titled)
    out.print_heading(fmt::format("== {}: {}", experiment.name, some_orders(experiment.orders)));
  if (summary.orders.size() <= most_orders_in_detail &&
      summary.methods.size() <= most_methods_shown) {
    for (const OrderSummary& order : summary.orders) print_order(out, order, experiment);
  } else {
    print_methods(out, summary);
  }

  std::set<std::string> notes;
  for (const MethodSummary& method : summary.methods) {
    if (method.timing_note) notes.insert("* " + *method.timing_note);
    for (const Record* job : method.jobs)
      if (job->passed() && job->verdict && job->verdict->fingerprint_seed)
        notes.insert("normality by fingerprint; --json gives the chance of a false pass");
  }
  for (const std::string& note : notes) out.print_wrapped("  " + note, 4, Tone::faint);
}

void print_failures(const Screen& out, const Summary& summary) {
  constexpr std::size_t most_witnesses = 8;
  for (const Record* job : first_few(summary.failures, most_failures_shown)) {
    out.print_heading(job->describe(*job), Tone::bad);
    print_some(out, witnesses_beyond_reason(job->verdict), most_witnesses);
    out.print("  $ " + reproduce_command(*job, summary.manifest.plan), Tone::faint);
  }
  if (summary.failures.size() <= most_failures_shown) return;
  out.print_heading(fmt::format("and {} more failures; -o DIR or --json gives them all",
                                summary.failures.size() - most_failures_shown),
                    Tone::plain);
}

}  // namespace

Words square_lines(const Record& job) {
  if (!job.picture || job.order > largest_printed_order || job.picture->side != job.order)
    return {};
  const std::span cells(job.picture->cells);
  const std::size_t width = std::to_string(std::ranges::max(cells)).size();
  Words lines(job.order);
  for (std::size_t k = 0; k < cells.size(); ++k)
    lines[k / job.order] += fmt::format("{}{:>{}}", k % job.order == 0 ? "" : " ", cells[k], width);
  return lines;
}

void print_summary(const Screen& out, const Summary& summary) {
  out.print(summary.headline() + ".", summary.failures.empty() ? Tone::good : Tone::bad);
  for (const ExperimentSummary& experiment : summary.experiments)
    print_experiment(out, experiment, summary.manifest.plan.experiments.size() > 1);
  print_failures(out, summary);
}

}  // namespace loshu::host

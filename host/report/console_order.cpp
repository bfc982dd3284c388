#include "report/console_order.hpp"

#include "display/diagrams.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// Each block is a name, then rows of one width. As many as fit share their lines.
void print_side_by_side(const Screen& out, const std::vector<Strings>& blocks) {
  constexpr std::size_t gap = 2;
  Strings lines;
  const auto flush = [&] {
    if (lines.empty()) return;
    out.print();
    out.print(lines[0]);
    for (const std::string& line : std::span(lines).subspan(1)) out.print_starred(line);
    lines.clear();
  };
  for (const Strings& block : blocks) {
    const std::size_t width = std::max(width_of(block[0]), block[1].size());
    if (!lines.empty() && width_of(lines[0]) + width > Screen::width) flush();
    lines.resize(block.size());
    for (std::size_t i = 0; i < block.size(); ++i)
      lines[i] += block[i] + std::string(width + gap - width_of(block[i]), ' ');
  }
  flush();
}

void print_squares(const Screen& out, const Thumbnails& grid) {
  std::vector<Strings> blocks;
  for (const Thumbnail* square : grid) {
    const Strings lines = square_lines(square->picture, square->order);
    if (!lines.empty()) blocks.push_back(Strings{printable(square->name)} + lines);
  }
  print_side_by_side(out, blocks);
}

Diagram with_differences(const Thumbnail& square, const Thumbnail& other) {
  Diagram marked = Diagram::of(square.name, square.order, square.picture.cells);
  for (std::size_t k = 0; k < marked.cells.size(); ++k)
    marked.cells[k].marked = square.picture.cells[k] != other.picture.cells[k];
  return marked;
}

// Where the numbers would not fit, a map shows just the marks.
void print_differences(const Screen& out, const Thumbnail& first, const Thumbnail& second) {
  out.print("  " + describe_differences(first, second) + ", and are marked *");
  const std::array pair{with_differences(first, second), with_differences(second, first)};
  const u64 n = pair[0].order;
  if (n > largest_printed_order) {
    out.print();
    for (u64 i = 0; i < n; ++i) {
      Strings marks;
      for (u64 j = 0; j < n; ++j) marks.emplace_back(pair[0].at(i, j).marked ? "*" : ".");
      out.print_starred(join(marks, 2 * n <= Screen::width ? " " : ""));
    }
    return;
  }
  std::vector<Strings> blocks;
  for (const Diagram& square : pair) {
    Strings& block = blocks.emplace_back(1, printable(square.caption));
    for (const std::string& line : diagram_lines(square, Spacing::tight))
      block.push_back(line + " ");
  }
  print_side_by_side(out, blocks);
}

TableRow job_row(const JobSummary& job, Properties never_tested) {
  if (job.timing == nullptr)
    return {job.variant->name,
            {name_of(job.status), job.passed() ? TextStyle::good : TextStyle::bad}};
  Strings properties = (job.holds - Properties::basic()).names();
  if (const Properties untested = job.undecided - never_tested; !untested.empty())
    properties.push_back("not tested: " + join_in_prose(untested.names()));
  return {job.variant->name,
          {name_of(job.status), TextStyle::good},
          format_seconds(job.timing->build.median) + (job.timing->note ? "*" : ""),
          format_seconds(job.timing->wall.median),
          join(properties)};
}

void print_timings(const Screen& out, const OrderSummary& order) {
  std::vector<TableRow> rows{headings(Strings{order.describe_threads()} + order.timing_headings())};
  for (const JobSummary* job : order.ranked) {
    const Strings cells = Strings{job->variant->name} + order.timing_cells(*job);
    rows.emplace_back(cells.begin(), cells.end());
  }
  out.print();
  out.print_table(rows, "lrrrrrr");
}

void print_kinship(const Screen& out, const NamedSquares& squares) {
  for (const std::string& line :
       relations_among(squares) + describe_unrelated(squares) + describe_linear(squares))
    out.print_wrapped("  " + line, 4);
  ClassCounter classes;
  for (const NamedSquare& square : squares) classes.add(square.digests);
  const bool is_all_said =
      squares.size() == 2 && squares[0].digests.has_kinship && squares[1].digests.has_kinship;
  if (squares.size() > 1 && !is_all_said)
    out.print_wrapped("  " + classes.describe(), 4, TextStyle::faint);
}

}  // namespace

void print_order(const Screen& out, const ExperimentSummary& summary, const OrderSummary& order) {
  if (order.jobs.empty())
    return out.print_heading(fmt::format("Order {}: no method covers it", order.order));
  out.print_heading(fmt::format("Order {}", order.order));
  std::vector<TableRow> rows{headings({"method", "verdict", "build", "total", "properties"})};
  for (const JobSummary* job : order.jobs)
    rows.push_back(job_row(*job, summary.counts.never_tested()));
  out.print_table(rows, "llrrl");
  if (order.is_repeated) print_timings(out, order);
  if (const std::string speed = order.describe_speed(); !speed.empty())
    out.print_wrapped("  " + speed, 4);
  print_kinship(out, order.squares());

  const Thumbnails grid = summary.gallery.unique_by_order()[order.order];
  const bool is_pair = order.jobs.size() == 2 && grid.size() == 2 && grid[0]->is_whole();
  is_pair ? print_differences(out, *grid[0], *grid[1]) : print_squares(out, grid);
}

}  // namespace loshu::host

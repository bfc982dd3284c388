#include "display/query_tables.hpp"

#include "summary/observations.hpp"

#include <fmt/format.h>

namespace loshu::host {
namespace {

// "associative; not tested for bimagic"
std::string with_untested(std::string found, Properties untested) {
  if (untested.empty()) return found;
  return (found.empty() ? found : found + "; ") + describe_untested(untested);
}

}  // namespace

void LongTable::begin(Strings headings, std::string alignment) {
  alignment_ = std::move(alignment);
  widths_.resize(headings.size());
  add(std::move(headings));
}

void LongTable::add(Strings cells) {
  constexpr std::size_t lot = 2000, widest = 100;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    cells[c] = printable(cells[c]);
    widths_[c] = std::max(widths_[c], std::min(width_of(cells[c]), widest));
  }
  rows_.push_back(std::move(cells));
  if (rows_.size() == lot) flush();
}

void LongTable::flush() {
  for (const Strings& cells : std::exchange(rows_, {})) {
    std::string line;
    for (std::size_t c = 0; c < cells.size(); ++c) {
      const std::size_t padding = widths_[c] - std::min(widths_[c], width_of(cells[c]));
      const bool to_right = alignment_[c] == 'r';
      line.append(to_right ? padding : 0, ' ')
          .append(cells[c])
          .append(to_right ? 2 : padding + 2, ' ');
    }
    out_.print(line);
  }
}

JobTable::JobTable(const Screen& screen, const Plan& plan)
    : out_(screen), shows_experiment_(plan.experiments.size() > 1) {
  for (const Experiment& experiment : plan.experiments)
    shows_times_ |=
        Job{.order = std::ranges::max(experiment.orders), .settings = experiment.settings}
            .is_timed();
}

void JobTable::add(const Record& job) {
  const auto as_shown = [&](auto columns) {
    if (!shows_times_) columns.erase(columns.begin() + 4, columns.begin() + 6);
    if (!shows_experiment_) columns.erase(columns.begin());
    return columns;
  };
  if (!table_.has_begun())
    table_.begin(as_shown(Strings{"experiment", "order", "method", "status", "build", "total",
                                  "properties, or reason"}),
                 as_shown(std::string("lrllrrl")));
  const JobStats stats = JobStats::of(job);
  const Timing* timing = job.passed() && job.timing && shows_times_ ? &*job.timing : nullptr;
  table_.add(as_shown(Strings{
      job.experiment, std::to_string(job.order), job.name, name_of(job.status),
      timing != nullptr ? format_seconds(timing->build.median) : "",
      timing != nullptr ? format_seconds(timing->wall.median) : "",
      job.passed()
          ? with_untested(join((stats.holds - Properties::basic()).names()), stats.undecided)
          : job.reason}));
  stats_.add(stats);
}

void JobTable::finish() {
  if (stats_.empty()) return out_.print("No job matches.");
  table_.flush();
  const GroupStats stats = stats_.take();
  const std::string passed =
      stats.passed == 0 ? "none passed"
                        : fmt::format("{} passed, {} distinct up to rotation and reflection",
                                      format_count(stats.passed), format_count(stats.unique));
  out_.print_heading(pluralize(stats.jobs, "job") + ": " + passed);
}

void GroupTable::add(const QueryGroup& group) {
  const auto& [keys, stats] = group;
  Strings headings, cells;
  std::string alignment;
  for (const auto& [key, value] : keys) {
    headings.push_back(key);
    cells.push_back(std::holds_alternative<std::monostate>(value) ? "-" : text_of(value));
    alignment += std::holds_alternative<i64>(value) ? 'r' : 'l';
  }
  headings.insert(headings.end(),
                  {"jobs", "passed", "distinct", "fail", "properties, and other jobs"});
  if (!table_.has_begun()) table_.begin(headings, alignment + "rrrrl");
  cells.insert(cells.end(),
               {format_count(stats.jobs), format_count(stats.passed), format_count(stats.unique),
                format_count(stats.wrong()),
                with_untested(stats.describe_rest(stats.never_tested()), stats.never_tested())});
  table_.add(std::move(cells));
}

void GroupTable::finish() { table_.has_begun() ? table_.flush() : out_.print("No job matches."); }

}  // namespace loshu::host

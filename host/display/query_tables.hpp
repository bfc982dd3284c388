// The tables that `query` writes. Nothing is left out, so each row is written as it comes.
#pragma once

#include "document/table_writer.hpp"
#include "results/groups.hpp"

namespace loshu::host {

struct TableOutput {
  Format format;  // table, csv, markdown or latex
  ByteSink sink;
  bool has_colour = false;
  Strings columns{};  // the headings of those to write, in turn; empty for all
};

// The columns that some jobs need, if each property and each parameter that varies has its own.
struct JobColumns {
  void add(const Record& job);

  JobCounts counts;
  std::vector<std::pair<Param, bool>> parameters;  // each with its first value, and if it varies
};

// A row for each job.
class JobTable {
 public:
  // Without `columns`, a job's parameters are in its name, and its properties in one list.
  JobTable(const Plan& plan, Strings measures, std::optional<JobColumns> columns,
           TableOutput output);
  void add(const Record& job);
  // In a terminal's format, it adds a line of totals.
  void finish();

 private:
  Strings measures_;
  std::optional<JobColumns> columns_;
  TableOutput output_;
  ShapeKinds kinds_;
  bool shows_experiment_, shows_times_ = false;
  std::optional<TableWriter> writer_;
  GroupStatsBuilder stats_;
};

// A row for each group of jobs, with a column for each property.
class GroupTable {
 public:
  explicit GroupTable(TableOutput output) : output_(std::move(output)) {}
  // `all` counts the jobs of every group.
  void add(const QueryGroup& group, const JobCounts& all);
  void finish();

 private:
  TableOutput output_;
  std::optional<TableWriter> writer_;
};

}  // namespace loshu::host

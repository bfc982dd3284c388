// What `query` prints for people. Nothing is left out, so each is printed as it comes.
#pragma once

#include "results/query.hpp"
#include "support/screen.hpp"

namespace loshu::host {

// Prints a table of any length without holding it all. Columns are aligned within each 2,000 rows.
class LongTable {
 public:
  explicit LongTable(const Screen& screen) : out_(screen) {}
  // `alignment` has l or r for each column.
  void begin(Strings headings, std::string alignment);
  bool has_begun() const { return !widths_.empty(); }
  void add(Strings cells);
  void flush();

 private:
  const Screen& out_;
  std::string alignment_;
  std::vector<std::size_t> widths_;
  std::vector<Strings> rows_;
};

// A row for each job, and then a line of totals.
class JobTable {
 public:
  JobTable(const Screen& screen, const Plan& plan);
  void add(const Record& job);
  void finish();

 private:
  const Screen& out_;
  LongTable table_{out_};
  bool shows_experiment_, shows_times_ = false;
  GroupStatsBuilder stats_;
};

// A row for each group of jobs.
class GroupTable {
 public:
  explicit GroupTable(const Screen& screen) : out_(screen) {}
  void add(const QueryGroup& group);
  void finish();

 private:
  const Screen& out_;
  LongTable table_{out_};
};

}  // namespace loshu::host

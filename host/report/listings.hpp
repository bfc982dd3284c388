// What `query` prints for people. Nothing is left out, so each is printed as it comes.
#pragma once

#include "experiments/query.hpp"
#include "support/screen.hpp"

namespace loshu::host {

// A table of any length, with a line for each row, however long. Its rows are aligned in lots.
class LongTable {
 public:
  explicit LongTable(const Screen& screen) : out_(screen) {}
  void begin(Words headings, std::string alignment);
  bool has_begun() const { return !widths_.empty(); }
  void add(Words cells);
  void flush();

 private:
  const Screen& out_;
  std::string alignment_;
  std::vector<std::size_t> widths_;
  std::vector<Words> rows_;
};

// A line for each job, and then their tally.
class JobListing {
 public:
  JobListing(const Screen& screen, const Plan& plan);
  void add(const Record& job);
  void finish();

 private:
  const Screen& out_;
  LongTable table_{out_};
  bool shows_experiment_, shows_times_ = false;
  Tallier tallier_;
};

class GroupListing {
 public:
  explicit GroupListing(const Screen& screen) : out_(screen) {}
  void add(const JobGroup& group);
  void finish();

 private:
  const Screen& out_;
  LongTable table_{out_};
};

}  // namespace loshu::host

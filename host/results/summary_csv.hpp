// summary.csv: a row for each job. It has a column for each field of a record that is not marked
// no_column, one for each property, measure and parameter, and last the ratio to the fastest.
#pragma once

#include <loshu/write.hpp>

#include "model/record.hpp"
#include "support/files.hpp"

#include <map>

namespace loshu::host {

// The ratios, and the list of parameters, are known only after the last record. Until then the rows
// wait in a temporary file.
class SummaryCsv {
 public:
  // The temporary file is made in `folder`, at the first add.
  SummaryCsv(fs::path folder, Strings measures)
      : folder_(std::move(folder)), measures_(std::move(measures)) {}

  void add(const Record& job);
  void write(const ByteSink& sink);

 private:
  // What is needed to finish a row.
  struct PendingRow {
    std::size_t parameter_count;      // the columns that were known when it was added
    double seconds = 0;               // to build
    const double* fastest = nullptr;  // null if the job is not ranked
  };

  fs::path folder_;
  Strings measures_;
  File spool_;
  BufferedWriter spool_writer_{spool_};
  std::vector<PendingRow> rows_;
  Strings parameters_;
  std::map<std::pair<std::string, Shape>, double> fastest_;  // by experiment and shape
};

}  // namespace loshu::host

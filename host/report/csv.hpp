// summary.csv: a row for each job.
#pragma once

#include "model/record.hpp"
#include "support/files.hpp"
#include "support/text_buffer.hpp"

#include <cmath>
#include <map>
#include <unordered_map>

namespace loshu::host {

// A row's ratios, and the parameters' columns, are known only after the last record. Until then the
// rows wait in a temporary file in the folder.
class SummaryCsv {
 public:
  explicit SummaryCsv(fs::path folder);

  void add(const Record& job);
  void write(const File& file) const;

 private:
  // Among the jobs of one experiment and order that passed.
  struct Fastest {
    double wall = HUGE_VAL, build = HUGE_VAL;  // the second is 0 if any lacks that time
  };
  // It is followed by the row's text, in three parts, between which go its two ratios.
  struct Waiting {
    const Fastest* fastest = nullptr;
    double wall = 0, build = 0;
    std::size_t cells = 0;
    std::array<std::size_t, 3> sizes{};
  };

  void make_cells(const Record& job);
  std::size_t copy_cells(std::size_t first, std::size_t end);
  void complete_rows(std::string_view block, TextBuffer& rows) const;

  fs::path folder_;
  Words columns_, parameters_;
  std::vector<std::size_t> column_of_field_;
  std::array<std::size_t, 2> ratio_columns_{};
  std::unordered_map<std::string, std::size_t> parameter_places_;
  std::vector<TextBuffer> cells_;  // of the row being made
  std::map<std::pair<std::string, u64>, Fastest> fastest_;

  TextBuffer block_;
  File spool_;
  std::vector<std::size_t> spooled_sizes_;
};

}  // namespace loshu::host

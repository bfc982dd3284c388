// Finds the rows in bracketed lists, as in JSON, NumPy and MATLAB. Other lines pass through.
#pragma once

#include "read/rows.hpp"

namespace loshu::read {

class Brackets {
 public:
  explicit Brackets(RowWriter& rows) : rows_(rows) {}

  void add_line(std::string_view line);
  // Ends any list that is still open.
  void close_all();
  bool is_open() const { return depth_ > 0; }

 private:
  // These return the rest of the line.
  std::string_view take_outside(std::string_view line);
  std::string_view take_inside(std::string_view line);
  void end_row(u64 table_depth);
  void set_table_depth(u64 depth);

  RowWriter& rows_;
  std::string row_;  // the innermost list, so far
  u64 depth_ = 0;
  u64 table_depth_ = 0;  // of the bracket that holds the latest rows; 0 if none does
};

}  // namespace loshu::read

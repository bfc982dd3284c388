// Writes a table of any length, without holding it all.
#pragma once

#include "document/render.hpp"

namespace loshu::host {

class TableWriter {
 public:
  // `chosen` has the headings of the columns to write, or is empty for all; an unknown one throws
  // Error. The format is table, csv, markdown or latex.
  TableWriter(const std::vector<Column>& columns, const Strings& chosen, Format format,
              ByteSink sink, bool has_colour);

  void add(Row cells);
  void finish() { write_part(true); }

 private:
  void write_part(bool is_last);

  std::vector<std::size_t> column_indexes_;  // of the columns that are written
  Table part_{{}, {}, false};
  Format format_;
  ByteSink sink_;
  bool has_colour_, is_first_ = true;
};

}  // namespace loshu::host

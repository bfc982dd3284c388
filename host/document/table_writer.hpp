// Writes a table of any length, without holding it all.
#pragma once

#include "document/render.hpp"

namespace loshu::host {

class TableWriter {
 public:
  // The format is table, csv, markdown or latex.
  TableWriter(std::vector<Column> columns, Format format, ByteSink sink, bool has_colour = false)
      : part_{std::move(columns), {}, false},
        format_(format),
        sink_(std::move(sink)),
        has_colour_(has_colour) {}

  void add(Row row);
  void finish() { write_part(true); }

 private:
  void write_part(bool is_last);

  Table part_;
  Format format_;
  ByteSink sink_;
  bool has_colour_, is_first_ = true;
};

}  // namespace loshu::host

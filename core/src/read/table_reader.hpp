// Takes a table's rows as a source makes them, and gives the sink a square or an error for each
// block. It holds about a megabyte of rows at a time, or enough for two squares if that is more,
// and always a whole line.
#pragma once

#include "read/notes.hpp"

namespace loshu::read {

class TableReader {
 public:
  TableReader(const ReadOptions& options, const BlockSink& sink) : table(options), sink_(sink) {}

  // The row's values are the last in the table's store.
  void add(TableRow&& row);
  // Emits the blocks of all the rows that it still holds.
  void end_table();
  // Throws Error if no table had a block.
  std::vector<ReadNote> finish();

  Table table;
  Notes notes;
  u64 blocks_emitted = 0;

 private:
  std::vector<Block> blocks();
  u64 rows_in(Rect cells) const;
  bool crop_if_several(Rect cells);
  std::vector<Block> blocks_in_range(const CellRange& range);
  void flush_early();
  void flush(std::span<const Block> found, u64 rows);
  std::vector<std::string> remarks_near(Area window) const;
  void emit(std::span<const Block> all, std::size_t index);

  const BlockSink& sink_;
  u64 row_bytes_ = 0;                  // of the rows that it holds
  u64 rows_before_flush_ = 0;          // how many it must hold before the next flush_early
  std::optional<Error> nearest_miss_;  // the reason to give if no square is found
  std::vector<std::string> text_outside_range_;
  std::vector<i64> copy_;
};

}  // namespace loshu::read

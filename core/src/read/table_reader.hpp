// Takes a table's rows as a source makes them, and gives the sink an answer for each block.
#pragma once

#include "read/notes.hpp"

namespace loshu::read {

class TableReader {
 public:
  TableReader(const ReadOptions& options, const BlockSink& sink) : table(options), sink_(sink) {}

  // The row's values are the last in the table's store.
  void add(TableRow&& row);
  // Answers for every row so far.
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
  u64 row_bytes_ = 0, rows_before_flush_ = 0;  // held now; to be held before the next early answer
  std::optional<Error> nearest_miss_;
  std::vector<std::string> text_outside_range_;
  std::vector<i64> copy_;
};

}  // namespace loshu::read

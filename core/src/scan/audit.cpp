#include "scan/audit.hpp"

#include "scan/kernels.hpp"

namespace loshu {

u64 Audit::sum_of(Tile tile, std::span<const u64> starts, u64 count, bool is_transposed) const {
  if (!is_active() || tile.empty()) return 0;
  const DigestKeys keys = keys_;
  thread_local std::vector<u64> row_keys, col_keys;
  const auto set_keys = [&](std::vector<u64>& of_lines, u64 first, u64 lines, bool are_rows) {
    of_lines.resize(lines);
    const u64 end = are_rows ? keys.shape.sheet().rows : keys.shape.side();
    for (u64 line = first % end; u64 & key : of_lines) {
      key = are_rows != is_transposed ? keys.of_row(line) : keys.of_col(line);
      if (++line == end) line = 0;
    }
  };
  set_keys(row_keys, tile.row, tile.rows, true);
  set_keys(col_keys, tile.col, tile.cols, false);
  return active_kernels()->digest_runs(tile, starts, count, row_keys.data(), col_keys.data());
}

void Audit::add_runs(Tile tile, std::span<const u64> starts, u64 count, bool is_transposed) {
  sum_ += sum_of(tile, starts, count, is_transposed);
}

void Audit::end_pass() {
  agrees_ &= !is_active() || canonical_digest(keys_.shape, sum_.exchange(0)) == canonical_digest_;
}

void Audited::fill(Tile tile) const {
  square_.fill(tile);
  audit_.add(tile);
  if ((cells_ += tile.rows * tile.cols) != cell_count()) return;
  audit_.end_pass();
  cells_ = 0;
}

}  // namespace loshu

#include "verify/audit.hpp"

#include "verify/digest.hpp"
#include "verify/kernels.hpp"

namespace loshu {

u64 Audit::sum_of(Tile tile, std::span<const u64> starts, u64 count, bool is_transposed) const {
  if (order_ == 0 || tile.empty()) return 0;
  const DigestKeys keys{order_, frenicle_};
  const auto key = [&](u64 line, bool is_row) {
    while (line >= order_) line -= order_;
    return is_row != is_transposed ? keys.of_row(line) : keys.of_col(line);
  };
  std::vector<u64> col_keys(tile.cols);
  for (u64 c = 0; c < tile.cols; ++c) col_keys[c] = key(tile.col + c, false);

  const auto digest_run = active_kernels()->digest_run;
  u64 sum = 0;
  for (u64 r = 0; r < tile.rows; ++r) {
    const u64 start = starts.empty() ? 0 : starts[r];
    sum += digest_run({tile.line(r) + start, count}, key(tile.row + r, true), &col_keys[start]);
  }
  return sum;
}

void Audit::add(Tile tile, i64 weight) {
  if (const u64 sum = sum_of(tile, {}, tile.cols, false); sum != 0)
    sum_ += static_cast<u64>(weight) * sum;
}

void Audit::add_runs(Tile tile, std::span<const u64> starts, u64 count, bool is_transposed) {
  sum_ += sum_of(tile, starts, count, is_transposed);
}

void Audit::end_pass() {
  agrees_ &= order_ == 0 || canonical_digest(order_, sum_.exchange(0)) == canonical_digest_;
}

void Audited::fill(Tile tile) const {
  square_.fill(tile);
  audit_.add(tile);
  if ((cells_ += tile.rows * tile.cols) != cell_count()) return;
  audit_.end_pass();
  cells_ = 0;
}

}  // namespace loshu

#include "verify/change_detector.hpp"

#include <loshu/orders.hpp>

#include <fmt/format.h>

namespace loshu {
namespace {

constexpr u64 unread = 0xffff'ffff'5a3c'690f;  // above every cell of every normal square

// The range of indices in `lines` whose entries lie in [first, first + count).
std::pair<u64, u64> lines_within(const std::vector<u64>& lines, u64 first, u64 count) {
  const auto begin = std::ranges::lower_bound(lines, first);
  return {begin - lines.begin(),
          std::lower_bound(begin, lines.end(), first + count) - lines.begin()};
}

}  // namespace

ChangeDetector::ChangeDetector(const Square& square, std::vector<u64> rows, std::vector<u64> cols)
    : Square(square.shape(), square.is_signed()),
      square_(square),
      rows_(std::move(rows)),
      cols_(std::move(cols)),
      cells_(rows_.size() * cols_.size()) {
  for (auto& cell : cells_) cell.store(unread, std::memory_order_relaxed);
}

void ChangeDetector::fill(Tile tile) const {
  square_.fill(tile);
  const auto [top, bottom] = lines_within(rows_, tile.row, tile.rows);
  if (top == bottom) return;
  const auto [left, right] = lines_within(cols_, tile.col, tile.cols);
  const u64* cols = cols_.data();
  for (u64 r = top; r < bottom; ++r) {
    std::atomic<u64>* remembered = &cells_[r * cols_.size()];
    const u64* line = tile.line(rows_[r] - tile.row);
    for (u64 c = left; c < right; ++c) {
      const u64 now = line[cols[c] - tile.col];
      const u64 before = remembered[c].load(std::memory_order_relaxed);
      if (before == unread) {
        remembered[c].store(now, std::memory_order_relaxed);
      } else if (before != now) {
        const std::lock_guard lock(change_mutex_);
        if (change_) continue;
        change_ =
            fmt::format("{} was {} when read once and {} when read again",
                        cell_name(shape(), rows_[r], cols[c]), value_of(before), value_of(now));
      }
    }
  }
}

std::optional<std::string> ChangeDetector::change() const {
  const std::lock_guard lock(change_mutex_);
  return change_;
}

}  // namespace loshu

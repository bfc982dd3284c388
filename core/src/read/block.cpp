#include "read/block.hpp"

#include <cmath>
#include <numeric>

namespace loshu {
namespace {

Wide sum_of(std::span<const i64> numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), Wide{0});
}

// Most, not all: a square with a typo still has its margins. A sum of 0 is no evidence.
template <class Sum, class Stated>
bool most_sums_match(u64 count, Sum sum, Stated stated) {
  u64 misses = 0;
  for (u64 k = 0; k < count && 2 * misses < count; ++k)
    if (stated(k) == 0 || sum(k) != stated(k)) ++misses;
  return 2 * misses < count;
}

template <class At>
bool all_count_up(u64 count, At at) {
  if (count < 2 || (at(0) != 0 && at(0) != 1)) return false;
  for (u64 i = 1; i < count; ++i)
    if (at(i) != at(i - 1) + 1) return false;
  return true;
}

std::span<const i64> square_row(const Block& block, const Frame& frame, u64 r) {
  return block.row(r + u64{frame.header}).subspan(u64{frame.index}, frame.order);
}

bool fits(const Block& block, const Frame& frame) {
  const u64 n = frame.order, top = u64{frame.header};
  if (frame.header && !counts_up(block.row(0))) return false;
  if (frame.index && !block.numbers_rows(top)) return false;
  return !frame.row_sums || most_sums_match(
                                n, [&](u64 r) { return sum_of(square_row(block, frame, r)); },
                                [&](u64 r) { return block.row(top + r).back(); });
}

}  // namespace

bool counts_up(std::span<const i64> numbers) {
  return all_count_up(numbers.size(), [&](u64 i) { return numbers[i]; });
}

u64 exact_root(u64 count) {
  const auto root = static_cast<u64>(std::llround(std::sqrt(static_cast<double>(count))));
  return root * root == count ? root : 0;
}

std::optional<Frame> Block::find_square() const {
  if (height == width) return Frame{width};
  for (unsigned choice = 1; choice < 8; ++choice) {
    Frame frame{0, (choice & 1) != 0, (choice & 2) != 0, (choice & 4) != 0};
    frame.order = height - u64{frame.header};
    if (frame.order >= 2 && frame.order + u64{frame.index} + u64{frame.row_sums} == width &&
        fits(*this, frame))
      return frame;
  }
  return std::nullopt;
}

bool Block::numbers_rows(u64 top) const {
  return all_count_up(height - top, [&](u64 r) { return row(top + r).front(); });
}

bool Block::is_summed_by(const Frame& frame, std::span<const i64> totals) const {
  if (totals.size() != frame.order && totals.size() != frame.order + 1) return false;
  const auto column_sum = [&](u64 c) {
    Wide sum = 0;
    for (u64 r = 0; r < frame.order; ++r) sum += square_row(*this, frame, r)[c];
    return sum;
  };
  return most_sums_match(frame.order, column_sum, [&](u64 c) { return totals[c]; });
}

Matrix Block::extract(const Frame& frame) const {
  const u64 n = frame.order;
  for (u64 r = 0; r < n; ++r) {
    const auto from = square_row(*this, frame, r);
    if (from.data() != cells + r * n) std::copy(from.begin(), from.end(), cells + r * n);
  }
  return {n, std::span<const i64>(cells, n * n)};
}

bool Block::looks_flat() const {
  const u64 order = exact_root(width);
  if (order < 3) return false;
  if (height == 1) return true;
  const auto first = row(0), second = row(1);
  const auto [least, greatest] = std::minmax_element(first.begin(), first.end());
  const bool share_values = std::find(second.begin(), second.end(), *least) != second.end() &&
                            std::find(second.begin(), second.end(), *greatest) != second.end();
  bool semi_magic = true;
  for (u64 r = 1; r < order; ++r)
    semi_magic &= sum_of(first.subspan(r * order, order)) == sum_of(first.first(order));

  for (u64 c = 0; c < order; ++c) {
    Wide column = 0;
    for (u64 r = 0; r < order; ++r) column += first[r * order + c];
    semi_magic &= column == sum_of(first.first(order));
  }
  return share_values || semi_magic;
}

}  // namespace loshu

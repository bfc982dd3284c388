#include "verify/value_diagnosis.hpp"

#include "parallel.hpp"
#include "scan/bitmap.hpp"
#include "scan/digest.hpp"
#include "verify/problem.hpp"

#include <fmt/format.h>

#include <atomic>
#include <limits>
#include <mutex>
#include <tuple>

namespace loshu {
namespace {

// Keeping the least few makes the witnesses the same for every tile shape and thread count. One
// more is kept than is shown, to tell whether any were left out.
template <class Item>
struct SmallestFew {
  void add(const Item& item) {
    if (has_more() && !(item < items.back())) return;
    const auto place = std::lower_bound(items.begin(), items.end(), item);
    if (place != items.end() && *place == item) return;
    items.insert(place, item);
    if (items.size() > witnesses_per_kind + 1) items.pop_back();
  }
  void add_all(const SmallestFew& other) {
    for (const Item& item : other.items) add(item);
  }
  bool has_more() const { return items.size() > witnesses_per_kind; }
  std::span<const Item> shown() const {
    return {items.data(), items.size() - (has_more() ? 1 : 0)};
  }

  std::vector<Item> items;
};

// What one reading of the cells finds. Repeats are found only in 1..n², and only with a bitmap.
struct ValueStats {
  void add(const ValueStats& other) {
    least = std::min(least, other.least);
    greatest = std::max(greatest, other.greatest);
    outside_count += other.outside_count;
    repeat_count += other.repeat_count;
    outside.add_all(other.outside);
    repeated.add_all(other.repeated);
  }

  Wide least = std::numeric_limits<u64>::max(), greatest = std::numeric_limits<i64>::min();
  u64 outside_count = 0, repeat_count = 0;          // of cells
  SmallestFew<std::tuple<u64, u64, Wide>> outside;  // row, column, value
  SmallestFew<Wide> repeated;
};

template <class Visit>
void for_each_cell(const Square& square, Rect area, Visit visit) {
  TileBuffer buffer;
  all_pieces(area, 32, 128, [&](Rect at) {
    if (at.row > 0) check_interrupt();
    const Tile tile = buffer.view(square, at);
    for (u64 i = at.row; i < at.row + at.rows; ++i)
      for (u64 j = at.col; j < at.col + at.cols; ++j) visit(i, j, tile.at(i, j));
    return true;
  });
}

ValueStats collect_stats(const Square& square, const Bitmap* seen, unsigned threads) {
  ValueStats total;
  std::mutex merging;
  all_blocks(square.whole(), threads, [&](Rect block, unsigned) {
    ValueStats part;
    const u64 cell_count = square.cell_count();
    for_each_cell(square, block, [&](u64 i, u64 j, u64 bits) {
      const Wide value = square.value_of(bits);
      part.least = std::min(part.least, value);
      part.greatest = std::max(part.greatest, value);
      if (value < 1 || value > cell_count) {
        ++part.outside_count;
        part.outside.add({i, j, value});
      } else if (seen != nullptr) {
        const u64 bit = seen->layout.bit_of(bits);
        std::atomic_ref word(seen->word_of(bits));
        if ((word.fetch_or(bit, std::memory_order_relaxed) & bit) == 0) return;
        ++part.repeat_count;
        part.repeated.add(value);
      }
    });
    const std::lock_guard lock(merging);
    total.add(part);
    return true;
  });
  return total;
}

// Sorts the `count` values that no bitmap covers, one hash bucket in each pass, so as to hold only
// a quarter of them. It stops after a bucket with a repeat. Each pass reads the whole square, so it
// does not start if the memory limit would force over 16 of them: `distinct` is then undecided.
// Returns whether it saw every value.
bool sort_for_repeats(const Square& square, u64 count, bool skip_in_range, u64 spare_bytes,
                      SmallestFew<Wide>& repeated) {
  constexpr u64 max_passes = 16, small = 1 << 16, large = 1 << 24;
  const u64 room =
      std::max<u64>(1024, std::min(std::clamp(count / 4, small, large), spare_bytes / sizeof(u64)));
  const u64 passes = count <= room ? 1 : divide_up(count, room - room / 8);
  if (passes > max_passes) return false;

  std::vector<u64> values;
  values.reserve(std::min(count, room));
  bool overflowed = false;  // a bucket overflows when it is full of repeats
  u64 pass = 0;
  for (; pass < passes && repeated.items.empty(); ++pass) {
    for_each_cell(square, square.whole(), [&](u64, u64, u64 bits) {
      if (skip_in_range && bits - 1 < square.cell_count()) return;
      if (split_mix(bits) % passes != pass) return;
      overflowed |= values.size() == room;
      if (values.size() < room) values.push_back(bits);
    });
    std::sort(values.begin(), values.end());
    for (std::size_t i = 1; i < values.size(); ++i)
      if (values[i] == values[i - 1]) repeated.add(square.value_of(values[i]));
    values.clear();
  }
  return pass == passes && !overflowed;
}

// A square with each value replaced by its position in least, least + step, ..., counting from 1.
// A value that is not in that progression becomes 0.
class Ranks final : public Square {
 public:
  Ranks(const Square& square, u64 least, u64 step)
      : Square(square.shape()), square_(square), least_(least), step_(step) {}

  void fill(Tile tile) const override {
    square_.fill(tile);
    for (u64 r = 0; r < tile.rows; ++r)
      for (u64& cell : std::span(tile.line(r), tile.cols))
        cell = (cell - least_) % step_ == 0 ? (cell - least_) / step_ + 1 : 0;
  }

 private:
  const Square& square_;
  u64 least_, step_;
};

// Evenly spaced values need no sorting, and so are known to differ at any order.
bool is_progression(const Square& square, const ValueStats& found, const NormalityTest& is_normal) {
  const auto span = static_cast<u64>(found.greatest - found.least);
  const u64 steps = square.cell_count() - 1;
  if (steps == 0) return true;
  return span > 0 && span % steps == 0 &&
         is_normal(Ranks(square, static_cast<u64>(found.least), span / steps));
}

void add_missing(const Bitmap& seen, u64 cell_count, std::vector<Problem>& problems) {
  std::size_t found = 0;
  for (u64 value = 1; value <= cell_count && found < witnesses_per_kind; ++value) {
    if (const u64 run = seen.full_run_from(value); run > 0) {
      value += run - 1;
      continue;
    }
    if ((seen.word_of(value) & seen.layout.bit_of(value)) != 0) continue;
    problems.push_back(
        Problem::of(Problem::Kind::missing, fmt::format("{} is missing", value), {}, value));
    ++found;
  }
}

}  // namespace

ValueDiagnosis diagnose_values(const Square& square, const MemoryPlan& plan,
                               const NormalityTest& is_normal, const Scale& scale) {
  const u64 cell_count = square.cell_count();
  std::optional<Bitmap> seen;
  if (plan.is_exact) seen.emplace(square.shape());
  ValueStats found = collect_stats(square, seen ? &*seen : nullptr, plan.threads);
  std::vector<Problem> missing;
  if (seen) {
    add_missing(*seen, cell_count, missing);
    note_omitted(missing, found.outside_count + found.repeat_count, "values are missing");
  }
  seen.reset();  // is_normal may need the room

  ValueDiagnosis diagnosis{found.least, found.greatest, {}, {}};
  bool has_all_repeats = plan.is_exact && found.outside_count < 2;
  if (found.outside_count == 0 || !found.repeated.items.empty()) {
    diagnosis.distinct = false;
  } else if (is_progression(square, found, is_normal)) {
    diagnosis.distinct = true;
  } else {
    has_all_repeats = sort_for_repeats(square, plan.is_exact ? found.outside_count : cell_count,
                                       plan.is_exact, plan.spare_bytes, found.repeated);
    // Distinct values in so small a range would be consecutive, and so a progression.
    const bool is_range_too_small = found.greatest - found.least < cell_count;
    if (is_range_too_small || !found.repeated.items.empty()) {
      diagnosis.distinct = false;
    } else if (has_all_repeats) {
      diagnosis.distinct = true;
    }
  }

  for (const auto& [i, j, value] : found.outside.shown())
    diagnosis.problems.push_back(out_of_range_problem({i, j}, value, square.shape()));
  note_omitted(diagnosis.problems, found.outside_count, "cells are out of range");
  for (const Wide value : found.repeated.shown())
    diagnosis.problems.push_back(repeated_problem(value, scale));
  if (found.repeated.has_more()) {
    diagnosis.problems.back().message += "; more values repeat, and are not listed";
  } else if (!has_all_repeats && !found.repeated.items.empty()) {
    diagnosis.problems.back().message += "; more values may repeat";
  }
  diagnosis.problems.insert(diagnosis.problems.end(), missing.begin(), missing.end());
  if (!diagnosis.problems.empty()) return diagnosis;

  diagnosis.problems.push_back(
      plan.is_exact
          ? Problem::of(Problem::Kind::unstable,
                        "a value was missing on one reading and there on the next")
          : Problem::of(Problem::Kind::not_normal, "the fingerprint shows that a value repeats"));
  return diagnosis;
}

}  // namespace loshu

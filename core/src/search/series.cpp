// Counts the squares of order 5 without placing a cell, by Hidetoshi Mino's method.
//
// A series is a set of five of the values with the magic sum; there are 1,394. The rows are five
// series that share no value, and so are the columns, each of which meets every row once. Two more
// series that meet every row and column once can be the diagonals if they share just one value, the
// centre, and their other cells lie at the corners of two rectangles. The lines can then be ordered
// in 32 ways. With no diagonals, as in a semi-magic square, the lines can be in any order.
//
// Transposing and complementing leave a quarter of the work. Both symmetries are broken by the row
// and the column that hold 13, which is its own complement.
//
// Backtracking, run once for each value of the centre, gives the same total.
#include "parallel.hpp"
#include "search/enumerator.hpp"
#include "search/task_order.hpp"

#include <atomic>
#include <bit>

namespace loshu::search {
namespace {

using Series = std::uint32_t;  // bit v - 1 for the value v
constexpr int side = 5, value_count = 25, middle_value = 12;
using Lines = std::array<Series, side>;
constexpr Series every_value = (1U << value_count) - 1;

void for_each_value(Series series, auto visit) {
  for (; series != 0; series &= series - 1) visit(std::countr_zero(series));
}

Series complement_of(Series series) {
  Series result = 0;
  for_each_value(series, [&](int value) { result |= 1U << (value_count - 1 - value); });
  return result;
}

// A set of indices into a list of series.
template <std::size_t words>
struct IndexSet {
  void add(std::size_t index) { bits[index / 64] |= u64{1} << index % 64; }
  IndexSet with(const IndexSet& other, auto operation) const {
    IndexSet result;
    for (std::size_t k = 0; k < words; ++k) result.bits[k] = operation(bits[k], other.bits[k]);
    return result;
  }
  IndexSet operator&(const IndexSet& other) const { return with(other, std::bit_and()); }
  IndexSet operator|(const IndexSet& other) const { return with(other, std::bit_or()); }
  IndexSet operator-(const IndexSet& other) const {
    return with(other, [](u64 a, u64 b) { return a & ~b; });
  }
  void for_each(auto visit) const {
    for (std::size_t k = 0; k < words; ++k)
      for (u64 rest = bits[k]; rest != 0; rest &= rest - 1) visit(64 * k + __builtin_ctzll(rest));
  }

  std::array<u64, words> bits{};
};

// A list of series, with tables of which ones share values. Two series meet if they share any
// value, and cross if they share exactly one.
template <std::size_t words>
struct SeriesList {
  void assign(std::span<const Series> list) {
    holding = {};
    for (std::size_t index = 0; index < list.size(); ++index) {
      series[index] = list[index];
      for_each_value(list[index], [&](int value) { holding[value].add(index); });
    }
    for (std::size_t index = 0; index < list.size(); ++index) {
      IndexSet<words> once, twice;
      for_each_value(list[index], [&](int value) {
        twice = twice | (once & holding[value]);
        once = once | holding[value];
      });
      meeting[index] = once;
      crossing[index] = once - twice;
    }
  }

  // Finds each way to partition the values in `left` into `lines` of the allowed series. It puts
  // them in `chosen`, and calls done(the series in `crossing_all` that cross every one of them).
  template <int lines>
  void cover(Lines& chosen, Series left, const IndexSet<words>& allowed,
             const IndexSet<words>& crossing_all, const auto& done) const {
    (allowed & holding[std::countr_zero(left)]).for_each([&](std::size_t index) {
      chosen[lines - 1] = series[index];
      if constexpr (lines == 2) {
        // The values that remain have the sum, and whatever crosses the other four crosses them.
        chosen[0] = left ^ series[index];
        done(crossing_all & crossing[index]);
      } else {
        cover<lines - 1>(chosen, left ^ series[index], allowed - meeting[index],
                         crossing_all & crossing[index], done);
      }
    });
  }

  std::array<Series, 64 * words> series;
  std::array<IndexSet<words>, value_count> holding;  // by value: the series that hold it
  // By series: those that meet it, and those that cross it.
  std::array<IndexSet<words>, 64 * words> meeting, crossing;
};

constexpr std::size_t series_count = 1394, all_words = (series_count + 63) / 64;
// Of the 5^5 ways to take a value from each row, no more than 5^4 have one sum.
constexpr std::size_t max_crossing = 640;
using AllSeries = SeriesList<all_words>;

// Counts the ways to add columns and diagonals to five given rows. Only the series that cross every
// row matter, and those are about a hundred.
template <std::size_t words>
class ColumnCounter {
 public:
  explicit ColumnCounter(bool with_diagonals) : with_diagonals_(with_diagonals) {}

  // `crossing_rows` starts with the series that hold 13. When the k-th of them is a column, each
  // result counts weights[k] times.
  u64 count(const Lines& rows, std::span<const Series> crossing_rows,
            std::span<const unsigned> weights) {
    list_.assign(crossing_rows);
    for (const Series row : rows) for_each_value(row, [&](int value) { row_of_[value] = row; });
    IndexSet<words> all;
    for (const IndexSet<words>& holding : list_.holding) all = all | holding;
    u64 total = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
      if (weights[index] == 0) continue;
      columns_[side - 1] = list_.series[index];
      list_.template cover<side - 1>(
          columns_, every_value ^ list_.series[index], all - list_.meeting[index],
          list_.crossing[index], [&](const IndexSet<words>& diagonals) {
            total += weights[index] * (with_diagonals_ ? count_pairs(diagonals) : 1);
          });
    }
    return total;
  }

 private:
  // How many pairs of these series can be the two diagonals.
  u64 count_pairs(IndexSet<words> diagonals) const {
    u64 pairs = 0;
    IndexSet<words> earlier;
    diagonals.for_each([&](std::size_t one) {
      (earlier & list_.crossing[one]).for_each([&](std::size_t other) {
        pairs += form_rectangles(list_.series[one] ^ list_.series[other]) ? 1 : 0;
      });
      earlier.add(one);
    });
    return pairs;
  }

  // Of eight cells, two in each of four rows and columns: whether two rows have the same columns.
  bool form_rectangles(Series corners) const {
    const Series first_row = corners & row_of_[__builtin_ctz(corners)];
    Series below = 0;
    for (const Series column : columns_) below |= (column & first_row) != 0 ? column : 0;
    below &= corners & ~first_row;
    return (below & ~row_of_[__builtin_ctz(below)]) == 0;
  }

  bool with_diagonals_;
  SeriesList<words> list_;
  Lines columns_;
  std::array<Series, value_count> row_of_;
};

// The series that hold 13 come first, and each series is beside its complement.
std::vector<Series> all_series() {
  std::vector<Series> found;
  const auto extend = [&](const auto& self, Series series, int below, int count, int sum) -> void {
    if (count == side && sum == side * middle_value) found.push_back(series);
    for (int value = 0; value < below && count < side; ++value)
      self(self, series | 1U << value, value, count + 1, sum + value);
  };
  extend(extend, 0, value_count, 0, 0);
  std::ranges::sort(found, {}, [](Series series) {
    return std::tuple((series >> middle_value & 1) == 0, std::min(series, complement_of(series)),
                      series);
  });
  return found;
}

// A task is one choice of the first two rows.
class SeriesCounter final : public Enumerator {
 public:
  SeriesCounter(bool with_diagonals, EnumeratorOptions options)
      : with_diagonals_(with_diagonals), threads_(options.threads), task_order_(0, options.shard) {
    all_->assign(all_series());
    for (std::size_t index = 0; index < series_count; ++index) {
      all_indices_.add(index);
      representatives_.push_back(std::min(all_->series[index], complement_of(all_->series[index])));
    }
    all_->holding[middle_value].for_each([&](std::size_t first) {
      const Series left = every_value ^ all_->series[first];
      if (all_->series[first] != representatives_[first]) return;
      (all_->holding[std::countr_zero(left)] - all_->meeting[first])
          .for_each([&](std::size_t second) { first_rows_.emplace_back(first, second); });
    });
    task_order_ = TaskOrder(first_rows_.size(), options.shard);
  }

  bool advance(const SquareSink& /*sink*/) override {
    const u64 positions = std::min<u64>(task_order_.size() - positions_done_, 64 * threads_);
    std::atomic<u64> pairs = 0;
    all_tasks(positions, threads_, [&](u64 position, unsigned) {
      if (const auto task = task_order_.task_at(positions_done_ + position))
        pairs += count_from(first_rows_[*task].first, first_rows_[*task].second);
      return true;
    });
    // The weights have counted the ways with rows and columns exchanged.
    constexpr unsigned orders_of_lines = 120;
    count += Wide{pairs.load()} * (with_diagonals_ ? 16 : orders_of_lines * orders_of_lines);
    positions_done_ += positions;
    return positions_done_ < task_order_.size();
  }

  double fraction_done() override {
    return static_cast<double>(positions_done_) /
           static_cast<double>(std::max<u64>(task_order_.size(), 1));
  }

 private:
  // The weighted count of pairs of diagonals, given the row that holds 13 and one more row.
  u64 count_from(std::size_t first, std::size_t second) const {
    const AllSeries& all = *all_;
    Lines rows{0, 0, 0, all.series[second], all.series[first]};
    ColumnCounter<2> small_counter(with_diagonals_);
    ColumnCounter<max_crossing / 64> large_counter(with_diagonals_);
    std::vector<Series> crossing_rows;
    std::vector<unsigned> weights;
    u64 pairs = 0;
    const auto count_columns = [&](const IndexSet<all_words>& crossing) {
      crossing_rows.clear();
      weights.clear();
      crossing.for_each([&](std::size_t index) {
        crossing_rows.push_back(all.series[index]);
        if ((all.series[index] >> middle_value & 1) != 0)
          weights.push_back(representatives_[index] > representatives_[first]    ? 2
                            : representatives_[index] == representatives_[first] ? 1
                                                                                 : 0);
      });
      pairs += crossing_rows.size() <= 128 ? small_counter.count(rows, crossing_rows, weights)
                                           : large_counter.count(rows, crossing_rows, weights);
    };
    all.cover<3>(rows, every_value ^ rows[3] ^ rows[4],
                 all_indices_ - all.meeting[first] - all.meeting[second],
                 all.crossing[first] & all.crossing[second], count_columns);
    return complement_of(rows[4]) == rows[4] ? pairs : 2 * pairs;
  }

  bool with_diagonals_;
  unsigned threads_;
  std::unique_ptr<AllSeries> all_ = std::make_unique<AllSeries>();
  IndexSet<all_words> all_indices_;
  std::vector<Series> representatives_;  // the lesser of each series and its complement
  std::vector<std::pair<std::size_t, std::size_t>> first_rows_;
  TaskOrder task_order_;
  u64 positions_done_ = 0;
};

}  // namespace

std::unique_ptr<Enumerator> make_series_counter(bool with_diagonals, EnumeratorOptions options) {
  return std::make_unique<SeriesCounter>(with_diagonals, options);
}

}  // namespace loshu::search

// Counts the squares of order 5 without placing a cell, by Hidetoshi Mino's method.
//
// A series is a set of five of the values with the magic sum; there are 1,394. The rows are five
// series that share no value, and so are the columns, each of which meets every row once. Two more
// series that meet every row and column once can be the diagonals if they share just one value, the
// centre, and their other cells lie at the corners of two rectangles. The lines can then be ordered
// in 32 ways.
//
// Transposing and complementing leave a quarter of the work. Both are judged by the row and the
// column that hold 13, which is its own complement.
#include "parallel.hpp"
#include "search/source.hpp"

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

// A set of places in a list of series.
template <std::size_t words>
struct Places {
  void add(std::size_t place) { bits[place / 64] |= u64{1} << place % 64; }
  Places with(const Places& other, auto operation) const {
    Places result;
    for (std::size_t k = 0; k < words; ++k) result.bits[k] = operation(bits[k], other.bits[k]);
    return result;
  }
  Places operator&(const Places& other) const { return with(other, std::bit_and()); }
  Places operator|(const Places& other) const { return with(other, std::bit_or()); }
  Places operator-(const Places& other) const {
    return with(other, [](u64 a, u64 b) { return a & ~b; });
  }
  void for_each(auto visit) const {
    for (std::size_t k = 0; k < words; ++k)
      for (u64 rest = bits[k]; rest != 0; rest &= rest - 1) visit(64 * k + __builtin_ctzll(rest));
  }

  std::array<u64, words> bits{};
};

// Series, and how they meet one another.
template <std::size_t words>
struct SeriesList {
  void assign(std::span<const Series> list) {
    holding = {};
    for (std::size_t place = 0; place < list.size(); ++place) {
      series[place] = list[place];
      for_each_value(list[place], [&](int value) { holding[value].add(place); });
    }
    for (std::size_t place = 0; place < list.size(); ++place) {
      Places<words> once, twice;
      for_each_value(list[place], [&](int value) {
        twice = twice | (once & holding[value]);
        once = once | holding[value];
      });
      meeting[place] = once;
      crossing[place] = once - twice;
    }
  }

  // Calls done(crossing) for each way to cover the values left by `lines` more of those allowed.
  // The series chosen are in `chosen`, and `crossing` has those that meet each of them once.
  template <int lines>
  void cover(Lines& chosen, Series left, const Places<words>& allowed,
             const Places<words>& crossing_all, const auto& done) const {
    (allowed & holding[std::countr_zero(left)]).for_each([&](std::size_t place) {
      chosen[lines - 1] = series[place];
      if constexpr (lines == 2) {
        // The values that remain have the sum, and whatever crosses the other four crosses them.
        chosen[0] = left ^ series[place];
        done(crossing_all & crossing[place]);
      } else {
        cover<lines - 1>(chosen, left ^ series[place], allowed - meeting[place],
                         crossing_all & crossing[place], done);
      }
    });
  }

  std::array<Series, 64 * words> series;
  std::array<Places<words>, value_count> holding;
  std::array<Places<words>, 64 * words> meeting, crossing;  // at all; exactly once
};

constexpr std::size_t series_count = 1394, all_words = (series_count + 63) / 64;
// Of the 5^5 ways to take a value from each row, no more than 5^4 have one sum.
constexpr std::size_t most_crossing = 640;
using AllSeries = SeriesList<all_words>;

// With the rows settled, only the series that cross them all matter. Those are about a hundred.
template <std::size_t words>
class ColumnCounter {
 public:
  // `weights` are for each of the first series, which hold 13, as the column of 13.
  u64 count(const Lines& rows, std::span<const Series> crossing_rows,
            std::span<const unsigned> weights) {
    list_.assign(crossing_rows);
    for (const Series row : rows) for_each_value(row, [&](int value) { row_of_[value] = row; });
    Places<words> all;
    for (const Places<words>& holding : list_.holding) all = all | holding;
    u64 total = 0;
    for (std::size_t place = 0; place < weights.size(); ++place) {
      if (weights[place] == 0) continue;
      columns_[side - 1] = list_.series[place];
      list_.template cover<side - 1>(columns_, every_value ^ list_.series[place],
                                     all - list_.meeting[place], list_.crossing[place],
                                     [&](const Places<words>& diagonals) {
                                       total += weights[place] * count_pairs(diagonals);
                                     });
    }
    return total;
  }

 private:
  u64 count_pairs(Places<words> diagonals) const {
    u64 pairs = 0;
    Places<words> earlier;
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

  SeriesList<words> list_;
  Lines columns_;
  std::array<Series, value_count> row_of_;
};

// Those with 13 come first, each beside its complement.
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

class SeriesCount final : public Source {
 public:
  explicit SeriesCount(SourceOptions options) : threads_(options.threads), deal_(0, options.share) {
    all_->assign(all_series());
    for (std::size_t place = 0; place < series_count; ++place) {
      every_.add(place);
      kinds_.push_back(std::min(all_->series[place], complement_of(all_->series[place])));
    }
    all_->holding[middle_value].for_each([&](std::size_t first) {
      const Series left = every_value ^ all_->series[first];
      if (all_->series[first] != kinds_[first]) return;
      (all_->holding[std::countr_zero(left)] - all_->meeting[first])
          .for_each([&](std::size_t second) { first_rows_.emplace_back(first, second); });
    });
    deal_ = Deal(first_rows_.size(), options.share);
  }

  bool advance(const SquareSink& /*sink*/) override {
    const u64 turns = std::min<u64>(deal_.turns() - turns_done_, 64 * threads_);
    std::atomic<u64> pairs = 0;
    all_tasks(turns, threads_, [&](u64 turn, unsigned) {
      if (const auto task = deal_.task_at(turns_done_ + turn))
        pairs += count_from(first_rows_[*task].first, first_rows_[*task].second);
      return true;
    });
    // Of the 32 ways, half have rows and columns exchanged, and the weights count those.
    count += Wide{pairs.load()} * 16;
    turns_done_ += turns;
    return turns_done_ < deal_.turns();
  }

  double fraction_done() override {
    return static_cast<double>(turns_done_) / static_cast<double>(std::max<u64>(deal_.turns(), 1));
  }

 private:
  // The pairs of diagonals, given the row of 13 and one more.
  u64 count_from(std::size_t first, std::size_t second) const {
    const AllSeries& all = *all_;
    Lines rows{0, 0, 0, all.series[second], all.series[first]};
    ColumnCounter<2> for_few;
    ColumnCounter<most_crossing / 64> for_many;
    std::vector<Series> crossing_rows;
    std::vector<unsigned> weights;
    u64 pairs = 0;
    const auto count_columns = [&](const Places<all_words>& crossing) {
      crossing_rows.clear();
      weights.clear();
      crossing.for_each([&](std::size_t place) {
        crossing_rows.push_back(all.series[place]);
        if ((all.series[place] >> middle_value & 1) != 0)
          weights.push_back(kinds_[place] > kinds_[first]    ? 2
                            : kinds_[place] == kinds_[first] ? 1
                                                             : 0);
      });
      pairs += crossing_rows.size() <= 128 ? for_few.count(rows, crossing_rows, weights)
                                           : for_many.count(rows, crossing_rows, weights);
    };
    all.cover<3>(rows, every_value ^ rows[3] ^ rows[4],
                 every_ - all.meeting[first] - all.meeting[second],
                 all.crossing[first] & all.crossing[second], count_columns);
    return complement_of(rows[4]) == rows[4] ? pairs : 2 * pairs;
  }

  unsigned threads_;
  std::unique_ptr<AllSeries> all_ = std::make_unique<AllSeries>();
  Places<all_words> every_;
  std::vector<Series> kinds_;  // the lesser of each series and its complement
  std::vector<std::pair<std::size_t, std::size_t>> first_rows_;
  Deal deal_;
  u64 turns_done_ = 0;
};

}  // namespace

std::unique_ptr<Source> open_series(SourceOptions options) {
  return std::make_unique<SeriesCount>(options);
}

}  // namespace loshu::search

// The first stage of every search. A question becomes a board: its required properties are turned
// into constraints, and every cell that they force is filled in, with no guessing.
#pragma once

#include <loshu/search.hpp>

#include "properties/conditions.hpp"
#include "search/linear_system.hpp"

#include <set>

namespace loshu::search {

// What a solution must satisfy: the Conditions of all the required properties, merged.
struct Constraints {
  // Passes `sink` every set of cells that must be balanced: have the mean of the whole square.
  void for_each_set(u64 order, const SetSink& sink) const;
  // The same, or the lines of an antimagic square: every set whose sum matters.
  void for_each_summed_set(u64 order, const SetSink& sink) const;
  bool has(SetGenerator generator) const { return std::ranges::count(generators, generator) > 0; }
  // Whether the square need only be magic, or only semi-magic, whatever its values must be.
  bool has_only_lines() const;

  std::vector<SetGenerator> generators{};
  unsigned power = 1;  // the lines' sums of powers must agree up to this one
  Consecutive consecutive = Consecutive::nowhere;
  bool (*value_filter)(Wide value) = nullptr;  // if set, it must accept every cell's value
  // For an antimagic square: its 2n + 2 lines have sums that run up from the board's sum plus this.
  std::optional<i64> least_sum_offset{};
};

// A question with its constraints. Deduction fills in its cells and narrows its values.
struct Board : Question {
  // In a board's equations, a cell's variable is its index, and this variable is the line sum.
  u64 sum_variable() const { return cells.size(); }
  // The equation that balances these cells. Its variables are the blanks, and the sum if unknown.
  Equation equation_of(std::span<const u64> set) const;
  // The order of the smallest centred square that contains this cell and must hold consecutive
  // values. Nothing if there is no such constraint.
  std::optional<u64> consecutive_side(u64 cell) const;
  // A cell or a sum, as the user would write it. With `parts`, that divided by so many.
  std::string text(Wide scaled, i64 parts = 1) const { return scale.text(scaled, parts); }
  // What each cell is: "a whole number", or "a multiple of 1/4".
  std::string kind_of_value() const;
  // For messages: "row 1, column 2", or "the centre".
  std::string name_of_cell(u64 cell) const;
  bool filters_values() const { return constraints.value_filter != nullptr || only_squares; }
  bool passes_filter(Wide value) const;
  bool has_enough_values() const {
    return values.count() > 0 && values.count() + max_repeats >= cells.size();
  }
  // Whether no value can be in two cells.
  bool has_distinct_cells() const { return max_repeats == 0 && values.extra_copies() == 0; }
  // Whether the blanks must differ from one another, and from the filled cells.
  bool has_distinct_blanks() const { return repeats_left == 0 && values.extra_copies() == 0; }

  Constraints constraints;
  u64 max_repeats = 0;   // the most cells that may use a value more often than `values` has it
  u64 repeats_left = 0;  // of those, how many the filled cells leave for the blanks
};

// A value's rank is (value - least) / step. There must be some values.
inline Wide greatest_rank(const Values& values) {
  return (values.greatest() - values.least()) / values.step();
}

// Whether there are just n² values, evenly spaced. Their sums then behave as those of 1..n² do.
inline bool has_normal_ranks(const Question& question) {
  return question.values.is_evenly_spaced() && question.values.count() == question.cells.size();
}

// For max_repeats: no limit.
inline constexpr u64 any_repeats = u64{1} << 62;

// With more blanks than this, no system of equations is built, and only repair is tried.
inline constexpr u64 max_blanks_in_equations = 1024;

// The boards for a question, after deduction. There is one, unless a property can hold in several
// ways, as self-complementary can. No two share a solution. Throws NoSolution if none is left.
// `max_repeats` counts only if the question allows repeats.
std::vector<Board> boards_of(Question question, u64 max_repeats = any_repeats);

// The most values that may be put through a value filter.
inline constexpr u64 max_filtered_values = 4'000'000;

// Keeps only the values from `low` to `high` that pass the board's filter, and deduces again.
// Throws NoSolution, or Error if there are too many values to filter.
void restrict_values(Board& board, Wide low, Wide high);

// In deduce.cpp. Fills in the forced cells and narrows the values, or throws NoSolution.
void deduce(Board& board);
// The easy part of deduce: it only fills the last blank of a set, for as long as it can.
void deduce_from_single_blanks(Board& board);

// In filled_cells.cpp. Tracks the values on a board during deduction, so that each is allowed and
// none is used too often. The constructor checks the clues. It and `place` throw NoSolution.
class FilledCells {
 public:
  explicit FilledCells(Board& board);

  // Writes a deduced value into a blank of the board.
  void place(u64 cell, Wide value);
  // The start of a NoSolution message, which says so if deduced cells have been placed.
  std::string_view message_prefix() const {
    return placed_.empty() ? "" : "once the forced cells are filled in, ";
  }
  // The least and the greatest sum of `count` values that are not clues.
  Wide min_sum_of(u64 count) const { return min_sums_[count]; }
  Wide max_sum_of(u64 count) const { return max_sums_[count]; }

 private:
  std::string why_not_allowed(Wide value) const;  // empty if the value is allowed
  Wide uses_of(Wide value) const;
  // Counts one more repeat. Returns false if the board allows none.
  bool take_repeat();
  void check_repeated_clues();
  u64 cell_holding(i64 value, u64 from = 0) const;

  Board& board_;
  std::vector<i64> clues_;     // sorted
  std::multiset<i64> placed_;  // the deduced values
  std::vector<Wide> min_sums_{0}, max_sums_{0};
};

std::vector<i64> sorted_clues(const Question& question);
// How many of some sorted values equal the one before.
u64 repeats_in(std::span<const i64> sorted);
Wide count_in(std::span<const i64> sorted, Wide value);
bool is_perfect_square(Wide value);

// In eliminate.cpp. The part of deduce that solves all the board's equations together.
void eliminate(Board& board, FilledCells& filled);

// In question.cpp. Throws MemoryRefusal if `bytes` are too many. `need` starts its message.
void require_memory(std::string_view need, u64 bytes, u64 limit);

}  // namespace loshu::search

// The first stage of every search. A question becomes a board: its required properties are turned
// into constraints, and every cell that they force is filled in, with no guessing.
#pragma once

#include <loshu/search.hpp>

#include "properties/conditions.hpp"
#include "search/linear_system.hpp"

namespace loshu::search {

// What a solution must satisfy: the Conditions of all the required properties, merged.
struct Constraints {
  // Passes `sink` every set of cells that must be balanced: have the mean of the whole square.
  void for_each_set(u64 order, const SetSink& sink) const;
  // Whether only the sums of the rows, columns and diagonals constrain where the values go.
  bool has_only_magic_lines() const;

  std::vector<SetGenerator> generators{};
  unsigned power = 1;  // the lines' sums of powers must agree up to this one
  Consecutive consecutive = Consecutive::nowhere;
  bool (*value_filter)(Wide value) = nullptr;  // if set, it must accept every cell's value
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
  // For messages: "row 1, column 2", or "the centre".
  std::string name_of_cell(u64 cell) const;

  Constraints constraints;
};

// With more blanks than this, no system of equations is built, and only repair is tried.
inline constexpr u64 max_blanks_in_equations = 1024;

// The boards for a question, after deduction. There is one, unless a property can hold in several
// ways, as self-complementary can. No two share a solution. Throws NoSolution if none is left.
std::vector<Board> boards_of(Question question);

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
// none is used twice. The constructor checks the clues. It and `place` throw NoSolution.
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
  u64 cell_holding(i64 value, u64 from = 0) const;

  Board& board_;
  std::vector<i64> clues_;     // sorted
  std::map<i64, u64> placed_;  // from each deduced value to its cell
  std::vector<Wide> min_sums_{0}, max_sums_{0};
};

// In eliminate.cpp. The part of deduce that solves all the board's equations together.
void eliminate(Board& board, FilledCells& filled);

// "16", or "16/3" if it is not whole.
std::string fraction_text(Wide numerator, i64 denominator);

}  // namespace loshu::search

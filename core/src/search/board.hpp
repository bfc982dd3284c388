// A question, with all that follows from it without a guess. Its numbers are still exact.
#pragma once

#include <loshu/search.hpp>

#include "properties/conditions.hpp"
#include "search/linear_system.hpp"

namespace loshu::search {

// The conditions of all the required properties together, with one family chosen from each.
struct Rules {
  void for_each_set(u64 order, const SetSink& sink) const;
  // Whether there is nothing to arrange but the rows, columns and diagonals.
  bool are_plain() const;

  std::vector<SetFamily> families{};
  unsigned power = 1;
  Consecutive consecutive = Consecutive::nowhere;
  bool (*admits)(Wide value) = nullptr;
};

struct Board : Question {
  // In an equation, a cell is known by its index, and the line sum by the one after the last.
  u64 sum_variable() const { return cells.size(); }
  // It has only the blanks, and the sum if that is unknown.
  Equation equation_of(std::span<const u64> balanced) const;
  // The order of the least square round the centre that has this cell and consecutive values.
  std::optional<u64> consecutive_side(u64 cell) const;
  std::string name_of_cell(u64 cell) const;

  Rules rules;
};

// Beyond so many blanks, equations are not written out, and only repair is tried.
inline constexpr u64 most_blanks_in_equations = 1024;

// One for each way to meet the requirements that is not plainly impossible. They share no solution.
// Throws NoSolution if there is none.
std::vector<Board> boards_of(Question question);

inline constexpr u64 most_sifted_values = 4'000'000;

// Keeps only the values from `low` to `high` that the rules admit, and deduces what then follows.
// Throws NoSolution, or Error if there are too many to sift.
void confine(Board& board, Wide low, Wide high);

// In deduce.cpp. They fill in what is forced, and narrow the values, or throw NoSolution.
void deduce(Board& board);
void deduce_from_single_blanks(Board& board);

// In clues.cpp: what is on the board. Its functions throw NoSolution.
class Clues {
 public:
  explicit Clues(Board& board);

  // The cell is forced to hold this.
  void place(u64 cell, Wide value);
  // For a reason that speaks of cells which were not given.
  std::string_view preamble() const {
    return placed_.empty() ? "" : "once the forced cells are filled in, ";
  }
  // The least and greatest that so many blanks of one set can add.
  Wide least_from(u64 blanks) const { return least_sums_[blanks]; }
  Wide most_from(u64 blanks) const { return greatest_sums_[blanks]; }

 private:
  std::string why_not_allowed(Wide value) const;
  u64 find(i64 value, u64 from = 0) const;

  Board& board_;
  std::vector<i64> given_;  // sorted
  std::map<i64, u64> placed_;
  std::vector<Wide> least_sums_{0}, greatest_sums_{0};
};

// In eliminate.cpp.
void eliminate(Board& board, Clues& clues);

// "16", or "16/3" if it is not whole.
std::string fraction_text(Wide numerator, i64 denominator);

}  // namespace loshu::search

// Gaussian elimination in exact integers, on equations with few terms.
#pragma once

#include <loshu/square.hpp>

#include <map>

namespace loshu::search {

// coefficient * variable
struct Term {
  u64 variable;
  i64 coefficient;
  auto operator<=>(const Term&) const = default;  // NOLINT(modernize-use-nullptr): no 0 is written
};

// The terms sum to the constant. They are sorted by variable, and no coefficient is 0.
struct Equation {
  i64 coefficient_of(u64 variable) const;  // 0 if the variable has no term
  void divide_by(i64 divisor);

  std::vector<Term> terms;
  Wide constant = 0;
};

// The greatest common divisor of the coefficients.
i64 common_factor(const std::vector<Term>& terms);

// Equations, kept in reduced row echelon form. Each row has a pivot: a variable that no other row
// has, with a positive coefficient. The other variables are free. `add` and `move_pivot` throw
// Stopped if a coefficient outgrows 64 bits.
class LinearSystem {
 public:
  // Returns false, and adds nothing, if the equation contradicts the system.
  bool add(Equation equation);
  // Makes `successor` the pivot of the row of `pivot`, which becomes free. It must be in that row.
  void move_pivot(u64 pivot, u64 successor);

  const std::map<u64, Equation>& rows() const { return rows_; }  // by pivot

 private:
  void insert(u64 pivot, Equation row);

  std::map<u64, Equation> rows_;
};

}  // namespace loshu::search

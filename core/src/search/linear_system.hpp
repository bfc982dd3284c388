// Gaussian elimination in exact integers, on equations with few terms.
#pragma once

#include <loshu/square.hpp>

#include <map>

namespace loshu::search {

struct Term {
  u64 variable;
  i64 coefficient;
  auto operator<=>(const Term&) const = default;  // NOLINT(modernize-use-nullptr): no 0 is written
};

// The terms sum to the constant. They are in order of their variables, and none is 0.
struct Equation {
  i64 coefficient_of(u64 variable) const;

  std::vector<Term> terms;
  Wide constant = 0;
};

// The greatest common divisor of the coefficients.
i64 common_factor(const std::vector<Term>& terms);

// Each row has a pivot: a variable that no other row has, with a positive coefficient. The other
// variables are free. Its functions throw Stopped if a coefficient outgrows 64 bits.
class LinearSystem {
 public:
  // Returns false, and adds nothing, if it contradicts the rest.
  bool add(Equation equation);
  // Makes `successor`, which must be in that pivot's row, the pivot in its place.
  void move_pivot(u64 pivot, u64 successor);

  const std::map<u64, Equation>& rows() const { return rows_; }  // by pivot

 private:
  void insert(u64 pivot, Equation row);

  std::map<u64, Equation> rows_;
};

}  // namespace loshu::search

// A square as a matrix of FLINT's integers, which have any size.
#pragma once

#include <loshu/plugin.hpp>

// Last, as they define macros with common names, such as ulong.
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>

namespace loshu {

class FlintMatrix {
 public:
  explicit FlintMatrix(const MeasureRequest& square) {
    const auto n = static_cast<slong>(square.order());
    fmpz_mat_init(&matrix_, n, n);
    for (slong i = 0; i < n; ++i)
      for (slong j = 0; j < n; ++j) fmpz_set_si(fmpz_mat_entry(&matrix_, i, j), square.at(i, j));
  }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;
  ~FlintMatrix() { fmpz_mat_clear(&matrix_); }

  const fmpz_mat_struct* get() const { return &matrix_; }

 private:
  fmpz_mat_struct matrix_{};
};

}  // namespace loshu

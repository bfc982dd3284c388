// The rank over the rationals. It is exact, where a count of singular values depends on a
// tolerance.
#include "flint_matrix.hpp"

namespace loshu {
namespace {

struct Rank {
  static constexpr AboutMeasure about{
      .name = "rank",
      .summary = "Its exact rank as a matrix",
      .reference = "C. Moler, Experiments with MATLAB (2011), chapter 10",
      .largest_order = 1024};

  static i64 measure(const MeasureRequest& square) {
    return fmpz_mat_rank(FlintMatrix(square).get());
  }
};

}  // namespace
}  // namespace loshu

LOSHU_EXPORT_MEASURE(loshu::Rank);

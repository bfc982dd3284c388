// The determinant, with every digit. From order 9 it can have more than a double holds.
#include "flint_matrix.hpp"

namespace loshu {
namespace {

struct Determinant {
  static constexpr AboutMeasure about{.name = "determinant",
                                      .summary = "Its determinant as a matrix, with every digit",
                                      .largest_order = 512,
                                      .large_integers = true};

  static std::string measure(const MeasureRequest& square) {
    fmpz_t value;
    fmpz_init(value);
    fmpz_mat_det(value, FlintMatrix(square).get());
    char* text = fmpz_get_str(nullptr, 10, value);
    std::string digits = text;
    flint_free(text);
    fmpz_clear(value);
    return digits;
  }
};

}  // namespace
}  // namespace loshu

LOSHU_EXPORT_MEASURE(loshu::Determinant);

// Start in the middle of the top row and go up and right; after each multiple of n, go down.
// Cell (i, j) is <i + j + m + 1, i + 2j + 1>.
#include "common/linear_digits.hpp"
#include "common/walk.hpp"

namespace {

using namespace loshu;

struct Siamese : OddLinearMethod {
  static constexpr About about{
      .name = "siamese",
      .summary = "Walk up and to the right, dropping a row every n steps",
      .orders = "odd",
      .reference = "S. de la Loubère, A New Historical Relation of the Kingdom of Siam",
      .priority = 100};

  explicit Siamese(const Request& request)
      : OddLinearMethod(request, [](i64 m) {
          return TwoForms{{{1, 1, m + 1}, {1, 2, 1}}};
        }) {}

  void explain(const Stages& stages) const {
    const u64 n = base();
    explain_walk(stages, n, {0, static_cast<i64>(n / 2)}, {-1, 1}, {1, 0});
  }
};

}  // namespace

LOSHU_EXPORT_METHOD(Siamese);

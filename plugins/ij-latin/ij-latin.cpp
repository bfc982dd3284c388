// The top row of I counts up from (n+1)/2, and each later row is rotated right by one.
// J is I mirrored. Cell (i, j) is <m + j - i, m - 1 - i - j>.
#include "common/linear_digits.hpp"

namespace {

using namespace loshu;

struct IjLatin : OddLinearMethod {
  static constexpr About about{.name = "ij-latin",
                               .summary = "Combine a cyclic Latin square with its mirror image",
                               .orders = "odd",
                               .priority = 90};

  explicit IjLatin(const Request& request)
      : OddLinearMethod(request, [](i64 m) {
          return TwoForms{{{-1, 1, m}, {-1, -1, m - 1}}};
        }) {}

  void explain(const Stages& stages) const {
    const u64 n = base();
    const auto latin_i = [n](u64 i, u64 j) { return (n / 2 + j + n - i) % n + 1; };
    const auto latin_j = [&](u64 i, u64 j) { return latin_i(i, n - 1 - j); };
    stages.show("The Latin square I counts up from " + std::to_string(n / 2 + 1) +
                    " along its top row. Each later row is the one above, shifted 1 right.",
                n, latin_i);
    stages.show("J is I mirrored left to right.", n, latin_j);
    stages.show("Combine them: each cell is " + std::to_string(n) + "(I - 1) + J.", n,
                [&](u64 i, u64 j) { return n * (latin_i(i, j) - 1) + latin_j(i, j); });
  }
};

}  // namespace

LOSHU_EXPORT_METHOD(IjLatin);

// Each number k + 1 lies beside its complement, mn - k. Which of the two comes first follows a
// chequer, so that the lines along which they are spread come out even too.
#include <loshu/plugin.hpp>

#include "common/chequer.hpp"

namespace {

using namespace loshu;

class EvenRectangle {
 public:
  static constexpr About about{.name = "even-rectangle",
                               .summary = "Complementary pairs, laid in a chequer",
                               .orders = "even sides",
                               .priority = 1,
                               .shapes = LOSHU_RECTANGLES};

  static Support supports(const Request& request) {
    return only_if(request.shape().side() % 2 == 0, "it needs even sides");
  }

  explicit EvenRectangle(const Request& request)
      : m_(request.shape().layer_rows()),
        n_(request.shape().side()),
        is_transposed_(n_ % 4 != 0 && (m_ % 4 == 0 || n_ == 2)) {
    if (is_transposed_) std::swap(m_, n_);
  }

  u64 cell(u64 i, u64 j) const {
    if (is_transposed_) std::swap(i, j);
    if (n_ % 4 == 0) return either(n_ * (i / 2) + j, i + chequer(j));
    // Both sides are 4k+2. The first two rows take the middle values, and the rest lie sideways.
    if (i >= 2) return either((m_ - 2) * (j / 2) + i - 2, j + chequer(i - 2));
    return either(m_ * n_ / 2 - 1 - j, i + (j < 6 ? u64{j == 3 || j == 5} : chequer(j - 6)));
  }

 private:
  u64 either(u64 k, u64 parity) const { return parity % 2 == 0 ? k + 1 : m_ * n_ - k; }

  u64 m_, n_;
  bool is_transposed_;
};

}  // namespace

LOSHU_EXPORT_METHOD(EvenRectangle);

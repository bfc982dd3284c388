// The Siamese walk with any start, any step (a, b), and any move (t, u) after each multiple of n.
// Number nA + B + 1 lands B steps and A turns of (c, d) = (t - a, u - b) from the start, so a
// cell's digits come from inverting that 2 x 2 matrix. Many choices fill the square without being
// magic; telling which is left to the verifier.
#include "common/linear_digits.hpp"
#include "common/walk.hpp"

#include <numeric>

namespace {

using namespace loshu;

// Everything is modulo n.
struct Walk {
  explicit Walk(const Request& request)
      : n(request.order()),
        row(sub_mod(read(request, "start-row", 1), 1 % n, n)),
        col(sub_mod(read(request, "start-col", static_cast<i64>(n / 2 + 1)), 1 % n, n)),
        a(read(request, "step-row")),
        b(read(request, "step-col")),
        c(sub_mod(read(request, "break-row"), a, n)),
        d(sub_mod(read(request, "break-col"), b, n)),
        inverse(inverse_mod(sub_mod(mul_mod(a, d, n), mul_mod(b, c, n), n), n)) {}

  static u64 read(const Request& request, const char* name, i64 if_unset = 0) {
    return mod(request.integer(name, if_unset), request.order());
  }

  // inverse * (x X + y Y), where X and Y are a cell's offsets from the start.
  LinearForm form(u64 x, u64 y) const {
    const u64 by_row = mul_mod(inverse.value(), x % n, n),
              by_col = mul_mod(inverse.value(), y % n, n);
    return {static_cast<i64>(by_row), static_cast<i64>(by_col),
            -static_cast<i64>(mul_mod(by_row, row, n) + mul_mod(by_col, col, n))};
  }

  u64 n, row, col, a, b, c, d;
  std::optional<u64> inverse;
};

class UniformStep : public LinearDigits<2> {
 public:
  static constexpr About about{.name = "uniform-step",
                               .summary = "The Siamese walk with any start, step and break move",
                               .orders = "odd",
                               .priority = 40};
  static constexpr i64 last = 0xffff'ffff;
  static constexpr std::array parameters{
      Parameter::integer("start-row", "the row of 1; unset, the top one").between(1, last),
      Parameter::integer("start-col", "the column of 1; unset, the middle one").between(1, last),
      Parameter::integer("step-row", "rows down at each step").by_default("-1"),
      Parameter::integer("step-col", "columns right at each step").by_default("1"),
      Parameter::integer("break-row", "rows down after a multiple of n").by_default("1"),
      Parameter::integer("break-col", "columns right after a multiple of n").by_default("0")};

  static Support supports(const Request& request) {
    const auto n = static_cast<i64>(request.order());
    if (n % 2 == 0) return unsupported("it needs an odd order");
    if (request.integer("start-row") > n || request.integer("start-col") > n)
      return unsupported("the start lies outside the square");
    return only_if(Walk(request).inverse.has_value(),
                   "this walk returns to a cell before it has filled the square");
  }

  static void claims(const Request& request) {
    const Walk w(request);
    bool coprime = w.n >= 5;
    for (const u64 move :
         {w.a, w.b, w.c, w.d, w.a + w.b, w.a + w.n - w.b, w.c + w.d, w.c + w.n - w.d})
      coprime = coprime && std::gcd(move, w.n) == 1;
    request.claim("pandiagonal", coprime);
  }

  explicit UniformStep(const Request& request) : UniformStep(request, Walk(request)) {}

  void explain(const Stages& stages) const {
    const Walk w(request_);
    explain_walk(stages, w.n, {static_cast<i64>(w.row), static_cast<i64>(w.col)},
                 {request_.integer("step-row"), request_.integer("step-col")},
                 {request_.integer("break-row"), request_.integer("break-col")});
  }

 private:
  UniformStep(const Request& request, const Walk& w)
      : LinearDigits(w.n, {w.form(w.n - w.b, w.a), w.form(w.d, w.n - w.c)}), request_(request) {}

  Request request_;
};

}  // namespace

LOSHU_EXPORT_METHOD(UniformStep);

// Along every wrapped line, each digit's form takes a constant step that is not 0. So it runs
// through a coset, and the digits are labelled so that all such cosets have one mean.
#include "common/digit_array.hpp"
#include "common/odd_rectangle.hpp"

namespace {

using namespace loshu;

DigitArray even_cube(u64 n) {
  const auto half = static_cast<i64>(n / 2), quarter = half / 2;
  return folded_cube(n, {{{1, quarter, half}}, {{half, 1, quarter}}, {{quarter, half, 1}}});
}

// The steps are 1 to 7, or their negatives. Where one shares a factor with n, its cosets are made
// of a magic rectangle's lines.
DigitArray odd_cube(const Request& request) {
  const u64 n = request.order();
  std::vector<DigitForm> forms{{{1, 2, 4}}, {{1, -2, 4}}, {{1, 2, -4}}};
  for (DigitForm& form : forms)
    form.constant =
        static_cast<i64>(n / 2) * (1 - form.factors[0] - form.factors[1] - form.factors[2]);
  if (n == 7 || std::gcd(n, 105) == 1) return {Shape::cube(n), forms};

  const u64 prime = n % 3 == 0 ? 3 : n % 5 == 0 ? 5 : 7;
  u64 power = prime;
  while (n / power % prime == 0) power *= prime;
  const u64 rows = power < n ? power : prime, cols = n / rows;
  Cells rectangle({0, 0, rows, cols});
  OddRectangle::build(rectangle.tile(), 0,
                      [&](u64 done, u64 total) { request.progress(done, total); });
  return {Shape::cube(n), forms,
          [&](u64 v) { return rectangle.at(v % rows, power < n ? v % cols : v / rows) - 1; }};
}

struct Nasik : DigitArray {
  static constexpr About about{.name = "nasik",
                               .summary = "A cube in which every wrapped line is magic",
                               .orders = "8k, and odd from 7",
                               .priority = 2,
                               .shapes = LOSHU_CUBES};

  static Support supports(const Request& request) {
    const u64 n = request.order();
    return only_if(n % 8 == 0 || (n % 2 == 1 && n >= 7),
                   "it needs a multiple of 8, or an odd order from 7");
  }
  static void claims(const Request& request) {
    const u64 n = request.order();
    request.claim(n == 7 ? "pandiagonal" : "nasik");
    request.claim("diagonal");
    request.claim("associative", n == 7 || std::gcd(n, 210) == 1);
  }

  explicit Nasik(const Request& request)
      : DigitArray(request.order() % 2 == 0 ? even_cube(request.order()) : odd_cube(request)) {}
};

}  // namespace

LOSHU_EXPORT_METHOD(Nasik);

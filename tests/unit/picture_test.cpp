#include <loshu/internal/picture.hpp>

#include "support.hpp"

#include <complex>
#include <numbers>

using namespace loshu;
using namespace loshu::testing;

namespace {

// Each cell holds its own place.
struct Places final : Square {
  using Square::Square;
  void fill(Tile tile) const override {
    tile.set_each([&](u64 i, u64 j) { return i * order() + j; });
  }
};

// The amplitude of the strongest wave across the columns of a sample of stripes, which have 1.
double strongest_wave(const Sample& sample, u64 period) {
  constexpr double turn = 2 * std::numbers::pi;
  double strongest = 0;
  for (u64 waves = 0; waves <= sample.cols / 2; ++waves) {
    std::complex<double> sum;
    for (u64 k = 0; k < sample.cells.size(); ++k) {
      const auto share = [](u64 part, u64 whole) {
        return static_cast<double>(part % whole) / static_cast<double>(whole);
      };
      sum += std::polar(1.0, turn * share(waves * k, sample.cols)) *
             std::cos(turn * share(sample.cells[k] % sample.shape.side(), period));
    }
    strongest = std::max(strongest, std::abs(sum) / static_cast<double>(sample.cells.size()));
  }
  return strongest;
}

}  // namespace

TEST_CASE("stripes too fine for a sample leave no pattern in it, and wide ones show") {
  for (const u64 n : {u64{64}, u64{96}, u64{144}, u64{192}, u64{4800}, u64{3} << 30}) {
    const Sample sample = sample_of(Places(n), {}, 48);
    for (const u64 period : {u64{2}, u64{4}, u64{8}, n / 48, n / 32}) {
      CAPTURE(n, period);
      if (period > 1 && period <= n / 24) CHECK(strongest_wave(sample, period) < 0.16);
    }
    CHECK(strongest_wave(sample, n / 4) > 0.4);
  }
}

TEST_CASE("a sample's cells are from near their places, however the square is read") {
  for (const u64 n : {5, 48, 49, 95, 301}) {
    const Places square(n);
    const Sampler sampler(square, 48);
    TileBuffer buffer;
    for (u64 i = 0; i < n; i += 7)
      for (u64 j = 0; j < n; j += 3)
        buffer.read(sampler, {i, j, std::min<u64>(7, n - i), std::min<u64>(3, n - j)});
    const auto [order, rows, cols, cells] = sampler.sample();
    REQUIRE(cells == sample_of(square, square.whole(), 48).cells);
    const auto is_near = [n, side = rows](u64 line, u64 place) {
      return n == side ? line == place
                       : (line + 1) * side + n > place * n && line * side < (place + 2) * n;
    };
    u64 strays = 0;
    for (u64 k = 0; k < cells.size(); ++k)
      strays += is_near(cells[k] / n, k / cols) && is_near(cells[k] % n, k % cols) ? 0 : 1;
    CHECK(strays == 0);
  }
}

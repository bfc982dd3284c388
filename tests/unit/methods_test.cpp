#include "bundled.hpp"
#include "oracles.hpp"

#include <numeric>
#include <random>

using namespace loshu;
using namespace loshu::testing;

namespace {

Rows built(const std::string& method, i64 order) { return rows_of(Opened(method, order).square); }

void check_equal(const std::string& method, const Rows& expected) {
  CAPTURE(method, expected.size());
  CHECK((built(method, std::ssize(expected)) == expected));
}

// The orders to 100, and some whose bases are too large to be kept whole.
std::vector<i64> orders(i64 first, i64 step, std::vector<i64> larger) {
  for (i64 n = first; n <= 100; n += step) larger.push_back(n);
  return larger;
}

}  // namespace

TEST_CASE("each core method gives its sample squares") {
  int samples = 0;
  for (const auto& file : std::filesystem::directory_iterator(data_path("squares/methods"))) {
    const auto parts = host::split(file.path().stem().string(), '.');
    std::string method = parts[0];
    if (parts.size() == 3)
      method += ":" + std::string(parts[1]).replace(parts[1].find('-'), 1, "=");
    check_equal(method, sample("methods/" + file.path().filename().string()));
    ++samples;
  }
  CHECK(samples == 22);
}

TEST_CASE("the odd methods equal their step-by-step constructions") {
  for (const i64 n : orders(1, 2, {261})) {
    check_equal("siamese", oracle::siamese(n));
    check_equal("ij-latin", oracle::ij_latin(n));
    check_equal("uniform-step", oracle::siamese(n));
  }
}

TEST_CASE("the singly even methods equal their step-by-step constructions") {
  for (const i64 n : orders(6, 4, {262})) {
    check_equal("lux", oracle::lux(oracle::siamese(n / 2)));
    check_equal("lux:base=ij-latin", oracle::lux(oracle::ij_latin(n / 2)));
    check_equal("strachey", oracle::strachey(oracle::siamese(n / 2), false));
    check_equal("strachey:base=ij-latin,columns=edge",
                oracle::strachey(oracle::ij_latin(n / 2), true));
  }
}

TEST_CASE("the doubly even methods equal their step-by-step constructions") {
  check_equal("swap", oracle::swap(4));
  for (const i64 n : orders(8, 4, {520, 528})) {
    check_equal("swap", oracle::swap(n));
    check_equal("strachey-recursive", oracle::strachey_recursive(n, false));
    check_equal("strachey-recursive:columns=outer", oracle::strachey_recursive(n, true));
  }
}

TEST_CASE("uniform-step follows any walk that fills the square") {
  for (const i64 n : {5, 7, 11, 25}) {
    check_equal(
        "uniform-step:start-row=2,start-col=5,step-row=-2,step-col=1,break-row=1,break-col=-1",
        oracle::walk(n, 1, 4, {-2, 1}, {1, -1}));
  }
  check_contains(error_from([] { built("uniform-step:break-row=-1,break-col=1", 5); }),
                 "returns to a cell");
}

TEST_CASE("product puts a raised copy of the inner square in each cell of the outer") {
  check_equal("product", oracle::product(oracle::siamese(5), oracle::siamese(3)));
  check_equal("product:outer=ij-latin,inner=swap,inner-order=8",
              oracle::product(oracle::ij_latin(5), oracle::swap(8)));
  check_equal("product:outer=siamese,inner=swap",
              oracle::product(oracle::siamese(3), oracle::swap(4)));
}

TEST_CASE("product gives bimagic a power of two only if no other factors will do") {
  const Rows nine = built("bimagic", 9);
  check_equal("product:outer=swap,inner=bimagic", oracle::product(oracle::swap(8), nine));
  check_equal("product:outer=bimagic,inner=swap", oracle::product(nine, oracle::swap(16)));
  check_equal("product:inner=bimagic", oracle::product(oracle::siamese(3), built("bimagic", 8)));
}

TEST_CASE("every method gives the same cells in any window, and where any lines cross") {
  std::mt19937_64 random(1);
  for (const host::Variant& choice : host::default_variants(bundled(), LOSHU_SQUARES)) {
    int orders_tried = 0;
    for (const u64 n : {24, 25, 30, 32, 125, 289, 270, 272}) {
      std::optional<Opened> opened;
      if (error_from([&] { opened.emplace(choice.method, n); }) != "no error") continue;
      ++orders_tried;
      const RowsSquare whole(rows_of(opened->square));
      const auto agrees = [&](Rect window) {
        return rows_in(opened->square, window) == rows_in(whole, window);
      };
      CAPTURE(choice.method, n);
      CHECK(all_pieces({0, 0, std::min<u64>(n, 30), n}, 1, 1, agrees));
      for (int k = 0; k < 20; ++k) {
        const u64 row = random() % n, col = random() % n;
        const Rect window{row, col, 1 + random() % (n - row), 1 + random() % (n - col)};
        CAPTURE(row, col, window.rows, window.cols);
        CHECK(agrees(window));
      }

      std::vector<u64> rows(n + 3), cols(n + 5), cells(rows.size() * cols.size());
      for (auto* lines : {&rows, &cols})
        std::ranges::generate(*lines, [&] { return random() % n; });
      std::iota(rows.begin(), rows.begin() + 3, n / 4 - 1);  // where the singly even methods differ
      const Crossing crossing(cells.data(), cols.size(), rows, cols);
      opened->square.fill_crossing(crossing);
      const Rows expected = rows_of(whole);
      crossing.change_each([&](u64 i, u64 j, u64 value) { return value - expected[i][j]; });
      CHECK(std::ranges::count(cells, 0) == std::ssize(cells));
    }
    CHECK(orders_tried >= 2);
  }
}

TEST_CASE("cells are right at the largest orders, where 64 bits are nearly full") {
  // In an associative square, opposite cells sum to n² + 1.
  for (const auto& [method, n] :
       std::vector<std::pair<std::string, u64>>{{"siamese", 0xffff'ffff},
                                                {"ij-latin", 0xffff'ffff},
                                                {"bachet", 0xffff'ffff},
                                                {"lozenge", 0xffff'ffff},
                                                {"uniform-step", 0xffff'ffff},
                                                {"ultramagic", 0xffff'ffff},
                                                {"ultramagic", 0xffff'fffc},
                                                {"swap", 0xffff'fffc},
                                                {"product", 0xffff'ffff},
                                                {"bimagic", u64{65'533} * 65'533}}) {
    const Opened opened(method, n);
    for (const u64 i : {u64{0}, u64{12'345}, n / 3, n - 2}) {
      CAPTURE(method, i);
      CHECK((Wide{opened.square.cell(i, i / 7)} + opened.square.cell(n - 1 - i, n - 1 - i / 7) ==
             Wide{n} * n + 1));
    }
  }
  const u64 n = 4'000'000'001;
  CHECK(Opened("siamese", n).square.cell(0, n / 2) == 1);
  CHECK(Opened("siamese", n).square.cell(n - 1, n / 2) == n * n);
}

#include "scan/kernels.hpp"
#include "scan/bitmap.hpp"
#include "scan/digest.hpp"
#include "scan/fingerprint.hpp"
#include "support.hpp"

#include <numeric>
#include <random>
#include <set>

using namespace loshu;

namespace {

// Schoolbook multiplication, then long division by x^64 + x^4 + x^3 + x + 1.
u64 slow_multiply(u64 x, u64 y) {
  __extension__ using Polynomial = unsigned __int128;
  Polynomial product = 0;
  for (int bit = 0; bit < 64; ++bit) product ^= Polynomial{x * (y >> bit & 1)} << bit;
  for (int bit = 63; bit >= 0; --bit)
    if ((product >> (64 + bit) & 1) != 0) product ^= (Polynomial{1} << 64 | 0x1b) << bit;
  return static_cast<u64>(product);
}

struct RandomTile {
  RandomTile(std::mt19937_64& random, u64 largest_value)
      : largest(largest_value), cells(tile.rows * tile.stride) {
    tile = {cells.data(), tile.stride, {3, 5, 1 + random() % 12, 1 + random() % 75}};
    tile.set_each(
        [&](u64 i, u64 j) { return values.emplace_back(1 + (random() ^ i ^ j) % largest); });
    keys.orientation = Aspect::numbered(random() % 8);
    for (u64 r = 0; r < tile.rows; ++r) row_keys.push_back(keys.of_row(tile.row + r));
    for (u64 c = 0; c < tile.cols; ++c) col_keys.push_back(keys.of_col(tile.col + c));
  }

  std::optional<u64> scan(const Kernels& kernels, ValueSink sink) {
    row_sums.assign(tile.rows, 7);
    col_sums.assign(tile.cols, 7);
    return kernels.scan_tile(tile, largest, {row_keys.data(), row_sums.data()},
                             {col_keys.data(), col_sums.data()}, sink);
  }

  void check_scan(const Kernels& kernels, ValueSink sink) {
    CHECK(scan(kernels, sink) == digest_sum(tile, keys));
    CHECK(kernels.digest_runs(tile, {}, tile.cols, row_keys.data(), col_keys.data()) ==
          digest_sum(tile, keys));
    for (u64 k = 0; k < values.size(); ++k) {
      row_sums[k / tile.cols] -= values[k];
      col_sums[k % tile.cols] -= values[k];
    }
    CHECK(row_sums == std::vector<u64>(tile.rows));
    CHECK(col_sums == std::vector<u64>(tile.cols));
  }

  u64 largest;
  Tile tile{nullptr, 80, {0, 0, 12, 80}};
  DigestKeys keys{100, {}};
  std::vector<u64> cells, values, row_keys, col_keys, row_sums, col_sums;
};

// Runs test(kernels, random) a number of times on each instruction set.
template <class Test>
void try_every_kernel(int trials, Test test) {
  std::mt19937_64 random(3);
  for (const Kernels* kernels : usable_kernels()) {
    for (int trial = 0; trial < trials; ++trial) {
      CAPTURE(kernels->name, trial);
      test(*kernels, random);
    }
  }
}

}  // namespace

TEST_CASE("every kernel sums and digests as the plain loops do, and checks each cell's range") {
  try_every_kernel(4, [](const Kernels& kernels, std::mt19937_64& random) {
    for (const u64 largest : {u64{9}, u64{1} << 32, ~u64{0} - 5}) {
      RandomTile made(random, largest);
      made.check_scan(kernels, {});
      u64 misjudged = 0;
      for (u64 k = 0; k < made.values.size(); ++k) {
        for (const u64 value : {u64{0}, largest + 1, ~u64{0}, largest, u64{1}}) {
          made.tile.line(k / made.tile.cols)[k % made.tile.cols] = value;
          misjudged += u64{made.scan(kernels, {}).has_value() != (value >= 1 && value <= largest)};
        }
      }
      CHECK(misjudged == 0);
    }
  });
}

TEST_CASE("every kernel marks each value, and none that is out of range") {
  try_every_kernel(10, [](const Kernels& kernels, std::mt19937_64& random) {
    for (const u64 order : {20, 4096}) {
      RandomTile made(random, order * order);
      const Bitmap bitmap(order);
      const std::span words(bitmap.words.data(), bitmap.words.size());
      const u64 distinct = std::set(made.values.begin(), made.values.end()).size();
      made.check_scan(kernels, {.bitmap = &bitmap});
      CHECK(kernels.count_bits(words) == distinct);

      for (const u64 wild : {u64{0}, u64{1} << 62}) {
        made.tile.line(random() % made.tile.rows)[random() % made.tile.cols] = wild;
        CHECK(!made.scan(kernels, {.bitmap = &bitmap}));
        kernels.mark_within(made.tile, bitmap, ~Stripes{0});
      }
      CHECK(kernels.count_bits(words) == distinct);
    }
  });
}

TEST_CASE("every kernel finds a tile's stripes, and can mark only some of them") {
  try_every_kernel(20, [](const Kernels& kernels, std::mt19937_64& random) {
    constexpr u64 order = 5000, stripe = 1 << 19;  // the least power of 2 that makes at most 64
    const RandomTile made(random, order * order);
    const Bitmap bitmap(order);
    const Stripes some = random();
    kernels.mark_within(made.tile, bitmap, some);
    Stripes expected = 0;
    std::set<u64> marked;
    for (const u64 value : made.values) {
      expected |= Stripes{1} << value / stripe;
      const bool is_wanted = (some >> value / stripe & 1) != 0;
      if (is_wanted) marked.insert(value);
      CHECK(((bitmap.word_of(value) & bitmap.layout.bit_of(value)) != 0) == is_wanted);
    }
    CHECK(kernels.count_bits({bitmap.words.data(), bitmap.words.size()}) == marked.size());
    CHECK(kernels.stripes_of(made.tile, bitmap.layout) == expected);
  });
}

TEST_CASE("a scan writes to no stripe but those it is given, and takes no value out of range") {
  constexpr u64 order = 5000, stripe = 1 << 19, last = order * order / stripe;
  const Bitmap bitmap(order);
  const auto marks_in = [&](u64 number) {
    const u64 first = bitmap.layout.word_of(number * stripe);
    const u64 end = std::min(bitmap.layout.word_of((number + 1) * stripe), bitmap.words.size());
    return active_kernels()->count_bits({bitmap.words.data() + first, end - first});
  };
  try_every_kernel(30, [&](const Kernels& kernels, std::mt19937_64& random) {
    const u64 own = std::array<u64, 3>{0, 20, last}[random() % 3];
    RandomTile made(random, order * order);
    made.values.clear();
    made.tile.set_each(
        [&](u64, u64) { return made.values.emplace_back(own * stripe + 1 + random() % 999); });
    const ValueSink sink{.bitmap = &bitmap, .stripes = Stripes{1} << own | Stripes{1} << 30};
    made.check_scan(kernels, sink);

    u64& cell = made.tile.line(random() % made.tile.rows)[random() % made.tile.cols];
    for (const u64 other :
         {u64{0}, order * order + 1, 21 * stripe, 20 * stripe - 1, (64 + own) * stripe + 1}) {
      cell = other;
      CHECK(!made.scan(kernels, sink));
    }
    cell = 30 * stripe;
    CHECK(made.scan(kernels, sink));
  });
  CHECK(marks_in(19) + marks_in(21) == 0);
  CHECK(marks_in(30) == 1);
}

TEST_CASE("no two stripes share a word of the bitmap") {
  for (const u64 order : {1U, 9U, 64U, 725U, 4096U, 4609U, 8191U, 20'001U, 131'071U, ~0U}) {
    CAPTURE(order);
    const BitmapLayout layout(order);
    const u64 last = order * order >> layout.stripe_shift();
    CHECK(last < 64);
    for (u64 stripe = 1; stripe <= last; ++stripe) {
      const u64 first = stripe << layout.stripe_shift();
      CHECK(layout.word_of(first - 1) < layout.word_of(first));
    }
  }
}

TEST_CASE("every kernel multiplies in the field") {
  try_every_kernel(20, [](const Kernels& kernels, std::mt19937_64& random) {
    RandomTile made(random, ~u64{0});
    const u64 key = random();
    Products products;
    products.fill(1);
    made.check_scan(kernels, {.products = &products, .key = key});
    u64 expected = 1;
    for (const u64 value : made.values) expected = slow_multiply(expected, key ^ value);
    CHECK(std::accumulate(products.begin(), products.end(), u64{1}, field_multiply) == expected);
  });
}

TEST_CASE("no two values share a place in the bitmap, which stays near n²/8 bytes") {
  std::mt19937_64 random(5);
  for (const u64 order : {9U, 4095U, 4096U, 4608U, 4609U, 8192U, 20'000U, 1U << 20, ~0U}) {
    CAPTURE(order);
    const BitmapLayout layout(order);
    const u64 cells = order * order;
    CHECK(layout.word_count() <= cells / 64 + 16 * order + 1);
    for (int trial = 0; trial < 1000; ++trial) {
      const u64 value = trial == 0 ? cells : 65 + random() % (cells - 64);
      REQUIRE(layout.word_of(value - 64) < layout.word_of(value));
      REQUIRE(layout.word_of(value) < layout.word_count());
    }
  }
}

TEST_CASE("full words of the bitmap are passed over, but never a missing value") {
  constexpr u64 count = 400;
  for (const u64 order : {20, 4096, 8191}) {
    for (u64 missing = 1; missing <= count; missing += 3) {
      CAPTURE(order, missing);
      const Bitmap bitmap(order);
      for (u64 value = 1; value <= count; ++value)
        if (value != missing) bitmap.word_of(value) |= bitmap.layout.bit_of(value);
      u64 passed = 0;
      bool covered = false;
      for (u64 value = 1; value <= count; ++value) {
        const u64 run = bitmap.full_run_from(value);
        passed += run;
        covered |= value <= missing && missing < value + run;
      }
      CHECK(!covered);
      CHECK(passed >= count - 192);  // all but the first word, the last, and the one with the gap
    }
  }
}

TEST_CASE("values that are n apart fall in every cache set, even at a power of two") {
  for (const u64 order : {4096, 8191, 8192, 32'768, 32'769}) {
    std::set<u64> sets;
    for (u64 k = 0; k < 64; ++k) sets.insert(BitmapLayout(order).word_of(k * order + 64) / 8 % 64);
    CHECK(sets.size() == 64);
  }
}

TEST_CASE("the fingerprint's reference is the product over 1..N") {
  for (const u64 count : {1, 2, 3, 9, 15, 16, 64, 255, 1000, 4096}) {
    const Fingerprint fingerprint(count, count * 77);
    u64 product = 1;
    for (u64 value = 1; value <= count; ++value)
      product = slow_multiply(product, fingerprint.key() ^ value);
    CHECK(fingerprint.is_normal(product));
    CHECK(!fingerprint.is_normal(product ^ 1));
  }
  const u64 nearly_all = u64{0xffff'fff0} * 0xffff'fff0 / 4 * 3;
  for (u64 seed = 0; seed < 50; ++seed) CHECK(Fingerprint(nearly_all, seed).key() > nearly_all);
}

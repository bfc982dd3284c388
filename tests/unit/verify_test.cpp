#include "oracles.hpp"
#include "scan/kernels.hpp"

#include <fmt/format.h>

#include <atomic>
#include <random>
#include <set>

using namespace loshu;
using namespace loshu::testing;

namespace {

// "row 2, column 1, repeated 15"
std::string witnesses(const Verdict& verdict) {
  std::string text;
  for (const Problem& problem : verdict.problems) {
    text += (text.empty() ? "" : ", ") + problem.kind;
    if (problem.index) text += " " + std::to_string(*problem.index);
    if (problem.value) text += " " + *problem.value;
  }
  return text;
}

}  // namespace

TEST_CASE("flawed squares get their witnesses") {
  const auto of = [](const std::string& name) {
    return verify_rows(sample("flawed/" + name + ".txt"));
  };
  CHECK(witnesses(of("one-typo")) == "row 1, column 3, repeated 15, missing 16");
  CHECK(of("one-typo").likely_typo == "row 1, column 3 holds 15 and should hold 16");
  CHECK(witnesses(of("first-lines-only")) == "row 2, row 3, column 2, column 3");
  CHECK(witnesses(of("rows-only")) == "column 1, column 3, antidiagonal");
  CHECK(witnesses(of("main-diagonal-only")) == "diagonal");
  CHECK(witnesses(of("order-two")) == "row 1, row 2, diagonal, antidiagonal");
  CHECK(witnesses(of("all-fives")) ==
        "repeated 5, missing 1, missing 2, missing 3, missing 4, missing 6");
  CHECK(verify_rows(sample("flawed/off-by-one-in-a-million.txt"), {.typo_goal = {Property::magic}})
            .likely_typo == "row 1, column 1 holds 1000009 and should hold 1000008");
  CHECK(of("wrong-offsets-8").headline() == "magic (sum 844), but not normal: 2..209, not 1..64");
  CHECK(witnesses(of("wrong-offsets-12")).starts_with("out-of-range 550, out-of-range 435"));
  CHECK(verify_rows(sample("famous/franklin-8.txt"))
            .headline()
            .starts_with("semi-magic: the diagonals sum to 228 and 292"));
}

TEST_CASE("any two exchanged cells are named, or counted among the exchanges that would do") {
  const Rows right = oracle::siamese(5);
  for (u64 first = 0; first < 25; ++first) {
    for (u64 second = 0; second < first; ++second) {
      Rows rows = right;
      std::swap(rows[first / 5][first % 5], rows[second / 5][second % 5]);
      const std::string hint = verify_rows(rows).likely_typo.value_or("");
      const auto names = [&](u64 k) {
        return hint.find(fmt::format("{} (row {}, column {})", rows[k / 5][k % 5], k / 5 + 1,
                                     k % 5 + 1)) != std::string::npos;
      };
      CAPTURE(first, second, hint);
      CHECK(((names(first) && names(second)) || hint.find("it is one of") != std::string::npos));
    }
  }
  Rows two_typos = right;
  ++two_typos[0][1], --two_typos[3][2];
  CHECK(!verify_rows(two_typos).likely_typo);
}

TEST_CASE("a typo is named only if mending it gives what was required") {
  // Changing one cell would give its rows and columns the same sum.
  const Rows repeats{{5, 3, 4}, {1, 5, 8}, {6, 4, 2}};
  CHECK(!verify_rows(repeats).likely_typo);
  CHECK(!verify_rows(repeats, {.typo_goal = {Property::magic}}).likely_typo);
  CHECK(verify_rows(repeats, {.typo_goal = {Property::semi_magic}}).likely_typo);

  Rows walk = oracle::siamese(5);
  std::swap(walk[0][1], walk[3][4]);
  CHECK(verify_rows(walk, {.claims = {Property::associative}}).likely_typo);
  CHECK(!verify_rows(walk, {.claims = {Property::pandiagonal}}).likely_typo);
  Rows franklin = sample("famous/franklin-8.txt");  // its diagonals were never right
  std::swap(franklin[0][1], franklin[3][5]);
  CHECK(!verify_rows(franklin).likely_typo);
}

TEST_CASE("a list of witnesses that is cut short says so") {
  const auto omissions = [](const Rows& rows) {
    std::vector<std::string> found;
    for (const Problem& problem : verify_rows(rows).problems)
      if (const auto mark = problem.message.find("; "); mark != std::string::npos)
        found.push_back(problem.kind + problem.message.substr(mark + 1, 3));
    return found;
  };
  for (const u64 wrong : {5, 6}) {
    Rows large = oracle::siamese(13), repeating = large;
    for (u64 k = 0; k < wrong; ++k) {
      large[k][k + 1] += 1000;
      repeating[k][0] = repeating[k][1];
    }
    using Notes = std::vector<std::string>;
    CHECK(omissions(large) ==
          (wrong == 5 ? Notes{} : Notes{"row 6 ", "column 6 ", "out-of-range 6 ", "missing 6 "}));
    CHECK(omissions(repeating) ==
          (wrong == 5 ? Notes{} : Notes{"row 6 ", "repeated mo", "missing 6 "}));
  }
}

TEST_CASE("sums that all differ are compared with the normal one only if the values are normal") {
  CHECK(verify_rows({{1, 2, 4}, {8, 16, 32}, {64, 128, 256}}).problems[0].message ==
        "row 2 sums to 56, and row 1 to 7; no two sums agree");
  CHECK(verify_rows({{1, 2, 3}, {8, 9, 4}, {7, 6, 5}}).problems[0].message ==
        "row 1 sums to 6, 9 less than 15");
}

TEST_CASE("seeded corruptions are caught in both modes") {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const i64 n = 7 + 2 * static_cast<i64>(random() % 40);
    Rows rows = oracle::siamese(n);
    const auto normality = trial % 2 == 0 ? Normality::exact : Normality::fingerprint;
    const VerifyOptions options{.properties = {}, .normality = normality, .seed = random()};
    REQUIRE(verify_rows(rows, options).passes());

    // Adding and taking 1 round a rectangle off the diagonals keeps every sum.
    const u64 col = 2 + random() % (n - 5);
    const Rows before = rows;
    ++rows[0][col], --rows[0][col + 1], --rows[1][col], ++rows[1][col + 1];
    std::set<i64> values;
    for (const auto& row : rows) values.insert(row.begin(), row.end());
    const bool normal =
        std::ssize(values) == n * n && *values.begin() == 1 && *values.rbegin() == n * n;
    const Verdict balanced = verify_rows(rows, options);
    CAPTURE(trial, n, col);
    CHECK(balanced.holds.has(Property::magic));
    CHECK(balanced.holds.has(Property::normal) == normal);
    CHECK(balanced.digest != verify_rows(before, options).digest);

    rows = before;
    rows[random() % n][random() % n] ^= static_cast<i64>(u64{1} << random() % 64);
    CHECK(!verify_rows(rows, options).holds.has(Property::normal));
    CHECK(verify_rows(rows, options).likely_typo);
  }
}

TEST_CASE("verdicts and digests depend on no tile shape, thread count or instruction set") {
  Rows right = oracle::siamese(523), repeating = right, wild = right;
  repeating[520][7] = repeating[3][3];
  wild[100][522] = -5;
  for (const Rows* rows : {&right, &repeating, &wild}) {
    const RowsSquare square(*rows);
    for (const Normality normality : {Normality::exact, Normality::fingerprint}) {
      VerifyOptions options{.normality = normality, .threads = 1};
      const Verdict expected = verify(square, options);
      CHECK(expected.passes() == (rows == &right));
      for (const Kernels* kernels : usable_kernels()) {
        const Kernels* usual = std::exchange(active_kernels(), kernels);
        for (const auto& [tile_rows, tile_cols, threads] :
             {std::array<unsigned, 3>{1, 523, 2}, {37, 3, 1}, {7, 41, 5}, {600, 600, 64}}) {
          options.tile_rows = tile_rows, options.tile_cols = tile_cols, options.threads = threads;
          const Verdict verdict = verify(square, options);
          CAPTURE(kernels->name, tile_rows, threads);
          CHECK(verdict.digest == expected.digest);
          CHECK((verdict.holds == expected.holds));
          CHECK((verdict.problems == expected.problems));
        }
        active_kernels() = usual;
      }
    }
  }
}

TEST_CASE("sums that agree only after wrapping are not magic") {
  for (const int bits : {32, 64}) {
    // Each row and column gains 2^bits, or nothing.
    Rows rows = sample("famous/durer.txt");
    for (const u64 i : {0, 1})
      for (const u64 j : {0, 1})
        rows[i][j + 2] += bits == 32 ? i64{1} << 31 : std::numeric_limits<i64>::min();
    CAPTURE(bits);
    CHECK(!verify_rows(rows).holds.has(Property::semi_magic));
    CHECK(!verify(RowsSquare(rows, false)).holds.has(Property::semi_magic));
  }
  const i64 top = std::numeric_limits<i64>::max();
  const Verdict huge =
      verify_rows(mapped(sample("famous/lo-shu.txt"), [&](i64 v) { return top - 9 + v; }));
  CHECK(huge.holds.has_all({Property::magic, Property::consecutive, Property::associative}));
  CHECK(to_string(huge.constant.value_or(0)) == "27670116110564327409");
}

TEST_CASE("the canonical digest is shared by the eight aspects, and the digest by none") {
  for (const std::string name :
       {"famous/durer.txt", "famous/sagrada-familia.txt", "famous/parker-3.txt"}) {
    Rows rows = sample(name);
    std::set<Rows> aspects;
    std::set<u64> digests, canonical;
    for (int k = 0; k < 8; ++k) {
      rows = turned_clockwise(rows);
      if (k == 4) std::reverse(rows.begin(), rows.end());
      aspects.insert(rows);
      digests.insert(verify_rows(rows).digest);
      canonical.insert(verify_rows(rows).canonical_digest);
    }
    CAPTURE(name);
    CHECK(digests.size() == aspects.size());
    CHECK(canonical.size() == 1);
  }
}

TEST_CASE("the aspect between two squares is named as people would name it") {
  const Rows durer = sample("famous/durer.txt"), turned = turned_clockwise(durer);
  const Aspect aspect = aspect_between(verify_rows(durer).frenicle, verify_rows(turned).frenicle);
  CHECK(aspect.phrase() == "rotated 90° clockwise");
  CHECK(rows_of(AspectView(RowsSquare(durer), aspect)) == turned);
}

TEST_CASE("distinct values are told from repeated ones wherever they lie") {
  Rows rows = mapped(oracle::siamese(301), [](i64 v) { return (v - 40'000) * 1'000'003; });
  CHECK(verify_rows(rows).holds.has(Property::distinct));
  CHECK(!verify_rows(rows).holds.has(Property::consecutive));
  const VerifyOptions starved{.memory = (12'800 + 40) << 10};
  CHECK(verify_rows(rows, starved).holds.has(Property::distinct));  // even steps need no sorting
  ++rows[7][9];
  CHECK(verify_rows(rows).holds.has(Property::distinct));
  CHECK(verify_rows(rows, starved).undecided.has(Property::distinct));
  rows[300][1] = rows[2][2];
  CHECK(!verify_rows(rows).holds.has(Property::distinct));
  CHECK(!verify_rows(rows).undecided.has(Property::distinct));
}

TEST_CASE("a square that gives two values for one cell is unstable") {
  struct Fickle : Square {
    Fickle() : Square(3) {}
    void fill(Tile tile) const override {
      const u64 shift = tile.rows == 3 ? 0 : 1;
      tile.set_each([&](u64 i, u64 j) { return "\4\11\2\3\5\7\10\1\6"[3 * i + j] + shift; });
    }
  };
  CHECK(witnesses(verify(Fickle())) == "unstable");
}

TEST_CASE("what will not fit is refused before it is taken") {
  constexpr u64 limit = 64 << 20;
  const auto refusal = [](u64 order, Normality normality) {
    return error_from(
        [&] { check_memory(order, {.normality = normality, .threads = 64, .memory = limit}); });
  };
  check_contains(refusal(100'000, Normality::exact), "would need 1.2 GiB");
  check_contains(refusal(100'000, Normality::exact), "--normality fingerprint");
  CHECK(refusal(100'000, Normality::automatic) == "no error");
  check_contains(refusal(4'000'000'000, Normality::fingerprint), "raise --memory");
}

#include "bundled.hpp"
#include "oracles.hpp"

#include <map>
#include <numeric>
#include <set>

using namespace loshu;
using namespace loshu::testing;
using enum Property;

TEST_CASE("each sample square has exactly its listed properties, at any scale") {
  std::istringstream table(data_file("squares/expected.tsv"));
  std::string line;
  std::getline(table, line);
  int squares = 0;
  for (; std::getline(table, line); ++squares) {
    const auto columns = host::split(line, '\t');
    CAPTURE(columns[0]);
    const Rows rows = sample(columns[0]);
    const Verdict verdict = verify_rows(rows);
    CHECK(host::join(verdict.holds.names(), " ") == columns[1]);
    CHECK(verdict.undecided.empty());

    // Stretched over all of 64 bits, every sum overflows, and only the values' properties change.
    const auto span = static_cast<i64>(std::max<Wide>(verdict.greatest - verdict.least, 2));
    const Rows stretched = mapped(rows, [&](i64 v) {
      return static_cast<i64>((v - verdict.least) * (~u64{0} / static_cast<u64>(span)) +
                              std::numeric_limits<i64>::min());
    });
    const Properties of_values{consecutive, normal, bordered, prime};
    CHECK(verify_rows(stretched).holds.names() == (verdict.holds - of_values).names());
  }
  CHECK(squares == 44);
}

TEST_CASE("the squares of order 4 come in the known numbers") {
  const auto squares = oracle::order_four();
  REQUIRE(squares.size() == 7040);
  std::map<Property, std::set<u64>> forms;
  std::set<u64> digests;
  for (const Rows& rows : squares) {
    const Verdict verdict = verify_rows(rows);
    digests.insert(verdict.digest);
    for (const Property property : verdict.holds.members())
      forms[property].insert(verdict.canonical_digest);
  }
  CHECK(digests.size() == 7040);
  CHECK(forms[magic].size() == 880);
  CHECK(forms[associative].size() == 48);
  CHECK(forms[pandiagonal].size() == 48);
  CHECK(forms[self_complementary].size() == 352);
  for (const Property same : {compact, complete, most_perfect})
    CHECK(forms[same] == forms[pandiagonal]);
  CHECK(forms[ultramagic].empty());
}

TEST_CASE("a counterexample far from every probe is found") {
  for (const auto& [method, order, property] :
       std::vector<std::tuple<std::string, u64, Property>>{{"swap", 600, associative},
                                                           {"most-perfect", 600, compact},
                                                           {"most-perfect", 600, complete},
                                                           {"ultramagic", 601, pandiagonal},
                                                           {"franklin", 600, bent_diagonal},
                                                           {"bordered", 600, concentric},
                                                           {"bimagic", 625, bimagic}}) {
    CAPTURE(method, name_of(property));
    Rows rows = rows_of(Opened(method, order).square);
    const VerifyOptions options{.properties = {}, .claims = {property}};
    CHECK(verify_rows(rows, options).passes());
    ++rows[101][201], --rows[101][444], --rows[530][201], ++rows[530][444];
    const Verdict verdict = verify_rows(rows, options);
    CHECK(verdict.holds.has(magic));
    CHECK(!verdict.holds.has(property));
    CHECK(verdict.problems.back().kind == "claim");
  }
}

TEST_CASE("a compact square with bent diagonals is not Franklin if a half line is off") {
  // Franklin's rows in this order keep all else. Half of the first column is 52 + 11 + 55 + 16.
  const Rows original = sample("famous/franklin-8.txt");
  Rows rows;
  for (const int i : {0, 3, 4, 7, 2, 1, 6, 5}) rows.push_back(original[i]);

  for (const auto& [square, line] : {std::pair{rows, "the top half of column 1"},
                                     {transposed(rows), "the left half of row 1"}}) {
    const Verdict verdict = verify_rows(square, {.claims = {franklin}});
    CHECK(verdict.holds.has_all({compact, bent_diagonal}));
    CHECK(!verdict.holds.has(franklin));
    check_contains(verdict.problems.back().message, line + std::string(" sums to 134, not 130"));
  }
}

TEST_CASE("whether values are consecutive is decided with no room to sort them") {
  Rows rows = mapped(rows_of(Opened("bordered", 601).square), [](i64 v) { return -v; });
  const VerifyOptions tight{.memory = (u64{25} << 19) + 64 * rows.size() + 60'000};
  CHECK(verify_rows(rows, tight).holds.has_all({distinct, consecutive, bordered}));
  rows[300][301] = rows[300][302];
  const Verdict verdict = verify_rows(rows, tight);
  CHECK(verdict.undecided.empty());
  CHECK((verdict.holds & Properties{distinct, consecutive}).empty());
  CHECK(verify_rows({{-7}}).holds.has_all({distinct, consecutive}));
}

TEST_CASE("power sums that agree only after wrapping are not bimagic") {
  // Every square of a multiple of 2^32 is 0 in 64 bits.
  const Verdict verdict =
      verify_rows(mapped(sample("famous/durer.txt"), [](i64 v) { return v << 32; }));
  CHECK(verdict.holds.has(magic));
  CHECK(!verdict.holds.has(bimagic));
}

TEST_CASE("a concentric square whose inner values are not consecutive is not bordered") {
  const Rows normal_but_spread{{1, 2, 19, 23, 20},
                               {15, 17, 8, 14, 11},
                               {21, 10, 13, 16, 5},
                               {22, 12, 18, 9, 4},
                               {6, 24, 7, 3, 25}};
  CHECK(verify_rows(normal_but_spread).holds.has_all({normal, concentric}));
  CHECK(!verify_rows(normal_but_spread).holds.has(bordered));
}

TEST_CASE("antimagic needs the values 1..n², and 2n + 2 consecutive sums") {
  const Rows rows{{2, 15, 5, 13}, {16, 3, 7, 12}, {9, 8, 14, 1}, {6, 4, 11, 10}};
  CHECK(verify_rows(rows).headline({antimagic}) ==
        "normal square of order 4: antimagic (sums 29..38)");
  CHECK(!verify_rows(mapped(rows, [](i64 v) { return v + 1; })).holds.has(antimagic));
  // Its sums all differ, from 10 to 18, but none is 13.
  CHECK(!verify_rows({{1, 7, 2}, {9, 3, 5}, {6, 4, 8}}).holds.has(antimagic));
  // Rows and columns keep their sums, and the diagonal's becomes 55.
  const Verdict exchanged =
      verify_rows({rows[1], rows[0], rows[2], rows[3]}, {.claims = {antimagic}});
  check_contains(exchanged.problems.back().message, "lines sum to");
}

TEST_CASE("products are compared exactly, with their signs, along every line") {
  const Rows powers = mapped(sample("famous/durer.txt"), [](i64 v) { return i64{1} << (46 + v); });
  const auto holds = [](const Rows& rows) { return verify_rows(rows).holds.has(multiplicative); };
  CHECK(holds(powers));
  // 2^218, by Python.
  CHECK(first_row_product(RowsSquare(powers)) ==
        "421249166674228746791672110734681729275580381602196445017243910144");
  CHECK(holds({{2, 9, 12}, {36, 6, 1}, {3, 4, 18}}));
  CHECK(holds({{-2, -9, -12}, {-36, -6, -1}, {-3, -4, -18}}));
  CHECK(!holds({{2, 9, 12}, {36, 6, 1}, {3, 4, -18}}));
  CHECK(!holds({{4, 2, 1}, {1, 4, 2}, {2, 1, 4}}));     // only the diagonal differs
  CHECK(!holds({{1, 2, 4}, {2, 4, 1}, {4, 1, 2}}));     // only the antidiagonal
  CHECK(!holds({{2, 9, 12}, {36, 6, 1}, {4, 3, 18}}));  // only columns and the antidiagonal
  CHECK(!holds({{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}));
  Rows wrapping = powers;  // every product is 0 in 128 bits
  wrapping[3][3] *= 2;
  CHECK(!holds(wrapping));
}

TEST_CASE("prime agrees with trial division, and is not fooled by strong pseudoprimes") {
  const auto is_prime = [](i64 v) {
    return verify_rows({{2, 3, 5}, {7, 11, 13}, {17, 19, v}}, {.properties = {prime}})
        .holds.has(prime);
  };
  for (i64 v = -3; v < 3000; ++v) {
    i64 divisor = 2;
    while (divisor < v && v % divisor != 0) ++divisor;
    CHECK(is_prime(v) == (divisor == v));
  }
  // OEIS A014233: the least that pass for the first 4, 7 and 9 primes as bases.
  for (const i64 composite : {3215031751L, 341550071728321L, 3825123056546413051L})
    CHECK(!is_prime(composite));
  CHECK(is_prime((i64{1} << 61) - 1));
  CHECK(is_prime(std::numeric_limits<i64>::max() - 24));
}

TEST_CASE("what was not tested is undecided") {
  const Verdict verdict = verify_rows(sample("famous/khajuraho.txt"), {.properties = {compact}});
  CHECK((verdict.holds == (Properties::basic() | Properties{compact})));
  CHECK((verdict.undecided == Properties::of(Shape()) - verdict.holds));
}

TEST_CASE("theorems rule out what cannot exist, and nothing that the samples show") {
  CHECK(why_none_exists(6, {complete}));
  check_contains(why_none_exists(4, {associative, pandiagonal}).value_or(""), "no ultramagic");
  check_contains(why_none_exists(6, {most_perfect}).value_or(""), "no most-perfect");
  check_contains(why_none_exists(12, {franklin}).value_or(""), "no magic Franklin square");
  for (const auto& file : std::filesystem::directory_iterator(data_path("squares/famous"))) {
    const Verdict verdict = verify_rows(sample("famous/" + file.path().filename().string()));
    if (verdict.passes()) CHECK(!why_none_exists(verdict.order, verdict.holds));
  }
}

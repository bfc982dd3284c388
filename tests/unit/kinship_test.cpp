#include "bundled.hpp"
#include "oracles.hpp"
#include "scan/kernels.hpp"

#include <map>
#include <random>
#include <set>

using namespace loshu;
using namespace loshu::testing;

namespace {

// The relations by brute force, with no hashing.

std::set<Rows> aspects_of(Rows rows) {
  std::set<Rows> aspects;
  for (int turn = 0; turn < 4; ++turn, rows = turned_clockwise(rows))
    aspects.insert({rows, transposed(rows)});
  return aspects;
}

Rows shifted(Rows rows, i64 down, i64 right) {
  std::rotate(rows.begin(), rows.begin() + down, rows.end());
  for (auto& row : rows) std::rotate(row.begin(), row.begin() + right, row.end());
  return rows;
}

std::set<Rows> torus_of(const Rows& rows) {
  for (i64 i = 0;; ++i)
    if (const auto one = std::ranges::find(rows[i], 1); one != rows[i].end()) {
      std::set<Rows> views;
      for (const Rows& aspect : aspects_of(shifted(rows, i, one - rows[i].begin()))) {
        const i64 last = std::ssize(rows) - 1;
        for (const i64 down : {i64{0}, last})
          for (const i64 right : {i64{0}, last})
            if (aspect[down][right] == 1) views.insert(shifted(aspect, down, right));
      }
      return views;
    }
}

using LineSets = std::set<std::set<std::set<i64>>>;

LineSets lines_of(const Rows& rows) {
  LineSets both;
  for (const Rows& view : {rows, transposed(rows)}) {
    std::set<std::set<i64>> lines;
    for (const auto& line : view) lines.emplace(line.begin(), line.end());
    both.insert(lines);
  }
  return both;
}

Rows complemented(const Rows& rows) {
  return mapped(rows, [n = std::ssize(rows)](i64 v) { return n * n + 1 - v; });
}

Rows digits_exchanged(const Rows& rows) {
  return mapped(rows, [n = std::ssize(rows)](i64 v) { return (v - 1) % n * n + (v - 1) / n + 1; });
}

std::set<LineSets> family_of(const Rows& rows) {
  return {lines_of(rows), lines_of(complemented(rows)), lines_of(digits_exchanged(rows)),
          lines_of(complemented(digits_exchanged(rows)))};
}

// Two squares must share a digest exactly when they share their class. Returns how many there are.
template <class ClassOf>
std::size_t check_classes(const std::vector<Rows>& squares, const std::vector<Verdict>& verdicts,
                          Relation relation, ClassOf class_of) {
  std::map<decltype(class_of(squares[0])), std::size_t> first_by_class;
  std::map<std::optional<u64>, std::size_t> first_by_digest;
  std::size_t disagreements = 0;
  for (std::size_t k = 0; k < squares.size(); ++k)
    disagreements += first_by_class.emplace(class_of(squares[k]), k).first->second !=
                     first_by_digest.emplace(verdicts[k].digest_up_to(relation), k).first->second;
  CAPTURE(squares[0].size(), name_of(relation));
  CHECK(disagreements == 0);
  return first_by_digest.size();
}

std::vector<std::size_t> checked_class_counts(const std::vector<Rows>& squares) {
  std::vector<Verdict> verdicts(squares.size());
  std::ranges::transform(squares, verdicts.begin(), [](const Rows& rows) {
    return verify_rows(rows, {.properties = normal_magic});
  });
  return {check_classes(squares, verdicts, Relation::aspect, aspects_of),
          check_classes(squares, verdicts, Relation::torus, torus_of),
          check_classes(squares, verdicts, Relation::lines, lines_of),
          check_classes(squares, verdicts, Relation::family, family_of)};
}

Rows reordered(Rows rows, std::mt19937_64& random) {
  std::ranges::shuffle(rows, random);
  rows = transposed(rows);
  std::ranges::shuffle(rows, random);
  return rows;
}

Kinship kinship_in(const Rows& rows) { return verify_rows(rows).kinship.value(); }

}  // namespace

TEST_CASE("the squares of order 4 fall into the known numbers of classes") {
  CHECK(checked_class_counts(oracle::order_four()) == std::vector<std::size_t>{880, 255, 95, 57});
}

TEST_CASE("the relations among the bundled methods are those that brute force finds") {
  std::mt19937_64 random(1);
  for (i64 n = 1; n <= 20; ++n) {
    std::vector<Rows> squares;
    for (const host::Variant& choice : host::default_variants(bundled(), LOSHU_SQUARES))
      error_from([&] { squares.push_back(rows_of(Opened(choice.method, n).square)); });
    REQUIRE(squares.size() >= (n == 2 ? 0 : 4));
    if (squares.empty()) continue;
    // Each relation must be met, and missed by the least change.
    const Rows last = squares.back();
    Rows nearly = last;
    std::swap(nearly[0][0], nearly[n - 1][n / 2]);
    squares.insert(squares.end(),
                   {turned_clockwise(shifted(last, n / 3, n - 1)), reordered(last, random),
                    complemented(last), digits_exchanged(reordered(last, random)), nearly});
    checked_class_counts(squares);
  }
}

TEST_CASE("every kernel finds the same kinship, up to the largest order that has one") {
  std::mt19937_64 random(2);
  const Kernels* const usual = active_kernels();
  for (const Rows& rows : {oracle::siamese(3), oracle::siamese(255), oracle::swap(256)}) {
    const Kinship expected = kinship_in(rows);
    for (const Kernels* kernels : usable_kernels()) {
      CAPTURE(rows.size(), kernels->name);
      active_kernels() = kernels;
      CHECK(kinship_in(transposed(shifted(rows, 2, 1))).torus_digest == expected.torus_digest);
      CHECK(kinship_in(reordered(rows, random)).lines_digest == expected.lines_digest);
      CHECK(kinship_in(digits_exchanged(complemented(rows))).family_digest ==
            expected.family_digest);
    }
    active_kernels() = usual;
  }
}

TEST_CASE("kinship is unknown above order 256, with no properties, and for other values") {
  CHECK(!verify_rows(oracle::siamese(257)).kinship);
  CHECK(!verify_rows(oracle::siamese(5), {.properties = {}}).kinship);
  CHECK(!verify_rows(mapped(oracle::siamese(5), [](i64 v) { return v - 1; })).kinship);
}

TEST_CASE("a walk is linear with the numbers of its formula, and not with two cells exchanged") {
  for (const u64 n : {3, 5, 9, 255}) {
    Rows rows = oracle::siamese(static_cast<i64>(n));
    CHECK(kinship_in(rows).linear_form == LinearCoefficients{1, 1, n / 2 + 1, 1, 2, 1});
    std::swap(rows[n - 1][n - 1], rows[n - 1][n - 2]);
    CHECK(!kinship_in(rows).linear_form);
  }
  Rows counted(256);
  for (i64 value = 0; value < 65'536; ++value) counted[value / 256].push_back(value + 1);
  CHECK(kinship_in(counted).linear_form == LinearCoefficients{1, 0, 0, 0, 1, 0});
  CHECK(kinship_in({{1}}).linear_form == LinearCoefficients{});
}

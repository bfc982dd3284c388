#include <loshu/write.hpp>

#include "bundled.hpp"
#include "support.hpp"

#include <atomic>

using namespace loshu;
using namespace loshu::testing;

namespace {

// One cell is wrong in just one of the times that it is read.
struct Flaky : Square {
  Flaky(const Square& original, Place where, unsigned when)
      : Square(original.order()), square(original), place(where), wrong_reading(when) {}
  void fill(Tile tile) const override {
    square.fill(tile);
    const Tile cell = tile.clip({place.row, place.col, 1, 1});
    if (!cell.empty() && readings++ == wrong_reading) *cell.cells ^= 1;
  }

  const Square& square;
  Place place;
  unsigned wrong_reading;
  mutable std::atomic<unsigned> readings = 0;
};

bool is_unstable(const Verdict& verdict) {
  return !verdict.problems.empty() && verdict.problems[0].is(Problem::Kind::unstable);
}

// Every reading after the first must be noticed, or else make no difference.
void check_each_later_reading(const Square& square, Place place, Properties& seen) {
  const Verdict truth = verify(square);
  REQUIRE(truth.passes());
  for (unsigned reading = 1;; ++reading) {
    const Flaky flaky(square, place, reading);
    const Verdict verdict = verify(flaky);
    if (flaky.readings <= reading) return;
    CAPTURE(place.row, place.col, reading);
    CHECK((verdict.holds == (is_unstable(verdict) ? Properties::basic() : truth.holds)));
    if (is_unstable(verdict)) seen = seen | truth.holds;
  }
}

}  // namespace

TEST_CASE("a whole pass for any property notices one cell that is not as verified") {
  Properties seen;
  for (const auto& [method, n] : {std::pair<std::string, u64>{"ultramagic", 169},
                                  {"most-perfect", 168},
                                  {"franklin", 168},
                                  {"bordered", 169},
                                  {"bimagic", 169}}) {
    CAPTURE(method);
    // Clear of the probes: inside a tile, on each of its seams, and in the middle row.
    for (const Place place :
         {Place{20, 50}, {64, 50}, {50, 128}, {64, 128}, {n / 2, 30}, {150, 60}})
      check_each_later_reading(Opened(method, n).square, place, seen);
  }
  // Antimagic needs no pass, and no method gives the others.
  CHECK(((Properties::of(Shape()) - seen).names() ==
         std::vector<std::string>{"trimagic", "antimagic", "multiplicative", "prime"}));
}

TEST_CASE("a quick look at a large square cannot be misled by a cell that changes") {
  Properties seen;
  for (const auto& [method, n] : {std::pair<std::string, u64>{"ultramagic", 131},
                                  {"most-perfect", 132},
                                  {"franklin", 136},
                                  {"bordered", 130},
                                  {"bimagic", 169}}) {
    const Opened opened(method, n);
    CAPTURE(method);
    for (const u64 k : {u64{2}, u64{4}, u64{7}, n / 4 - 1, n / 2 - 3, n / 2 + 1, n - 7})
      for (const Place place : {Place{0, k}, {k, 0}, {k, k}, {k, n / 2 - 1}})
        check_each_later_reading(opened.square, place, seen);
  }
}

TEST_CASE("the passes for products and primes notice such a cell too") {
  const RowsSquare sevens(Rows(169, std::vector<i64>(169, 7)));
  for (const Property property : {Property::multiplicative, Property::prime}) {
    const Flaky counting(sevens, {0, 50}, ~0U);
    REQUIRE(verify(counting, {.properties = {property}}).holds.has(property));
    for (unsigned reading = 1; reading < counting.readings; ++reading)
      CHECK(
          is_unstable(verify(Flaky(sevens, counting.place, reading), {.properties = {property}})));
  }
}

TEST_CASE("in a small square every later reading of every cell is noticed, in probes too") {
  const Opened opened("lux", 18);
  for (u64 k = 0; k < opened.square.cell_count(); ++k) {
    const Flaky counting(opened.square, {k / 18, k % 18}, ~0U);
    verify(counting);
    for (unsigned reading = 0; counting.readings > 1 && reading < counting.readings; ++reading)
      CHECK(is_unstable(verify(Flaky(opened.square, counting.place, reading))));
  }
}

TEST_CASE("the witnesses of a square that fails are from the cells that were verified") {
  const Opened opened("siamese", 169);
  CHECK(is_unstable(verify(Flaky(opened.square, {20, 50}, 0))));
}

TEST_CASE("every format notices one cell that is not as verified") {
  for (const FormatInfo& format : all_formats()) {
    CAPTURE(format.name);
    const Opened opened("siamese", format.format == Format::png ? 1025 : 21);
    const Verdict verdict = verify(opened.square);
    const auto agrees = [&](const Square& square) {
      return write_square(square, &verdict, {format.format}, [](std::string_view) {});
    };
    CHECK(agrees(opened.square));
    CHECK(!agrees(Flaky(opened.square, {7, 9}, 0)));
  }
}

#include "results/shard.hpp"
#include "support.hpp"
#include "support/escape.hpp"
#include "support/order_patterns.hpp"

#include <numeric>

using namespace loshu;
using namespace loshu::host;

namespace {

std::string words_for(bool (*holds)(u64), u64 first, u64 last, u64 step = 1) {
  Shapes held;
  for (u64 n = first; n <= last; n += step)
    if (holds(n)) held.push_back(n);
  return describe_shapes(held);
}

bool wins(const std::vector<double>& ours, const std::vector<double>& theirs) {
  const auto times_of = [](const std::vector<double>& each) {
    std::vector<Timing> repeats(each.size());
    for (std::size_t k = 0; k < each.size(); ++k) repeats[k].build.median = each[k];
    return combined(repeats).build;
  };
  return clearly_faster(times_of(ours), times_of(theirs), static_cast<unsigned>(ours.size()));
}

}  // namespace

TEST_CASE("orders are given as a rule only if it means exactly those orders") {
  CHECK(words_for([](u64) { return true; }, 3, 30) == "orders 3 to 30");
  CHECK(words_for([](u64) { return true; }, 3, 30, 2) == "orders 3, 5, ..., 29");
  CHECK(words_for([](u64) { return true; }, 3, 90, 10) == "orders 3, 13, ..., 83");
  CHECK(words_for([](u64 n) { return n % 3 != 0; }, 3, 41, 2) ==
        "orders not divisible by 2 or 3 from 5 to 41");
  CHECK(words_for([](u64 n) { return n % 3 == 0; }, 3, 41, 2) == "orders 3, 9, ..., 39");
  CHECK(words_for([](u64 n) { return n % 8 == 0; }, 4, 40, 4) == "orders 8, 16, ..., 40");
  CHECK(words_for([](u64 n) { return n % 8 == 0 && n != 32; }, 4, 40) == "orders 8, 16, 24, 40");
  CHECK(words_for([](u64 n) { return n == 8 || n == 9; }, 3, 30) == "orders 8, 9");
  CHECK(words_for([](u64 n) { return n == 20; }, 3, 20) == "order 20");
}

TEST_CASE("shards share out every raced order once, with nearly equal cells") {
  Plan plan;
  Experiment& experiment = plan.experiments.emplace_back();
  experiment.shapes.resize(200);
  std::iota(experiment.shapes.begin(), experiment.shapes.end(), 3);
  experiment.sweeps.resize(2);
  experiment.settings.repeats = 3;

  Shapes orders;
  std::vector<u64> cells(7);
  for (u64 index = 1; index <= cells.size(); ++index) {
    for (const ShapeGroup& group : groups_of(plan, {index, cells.size()})) {
      orders.push_back(group.shape);
      cells[index - 1] += group.shape.cell_count();
    }
  }
  std::ranges::sort(orders);
  CHECK(orders == experiment.shapes);
  CHECK(std::ranges::max(cells) - std::ranges::min(cells) < cells[0] / 100);
}

TEST_CASE("a race is decided by ranks, so one slow repeat does not hide a winner") {
  CHECK(wins({1.2, 1.25, 1.3, 9.0, 1.25}, {5.2, 5.26, 5.3, 5.1, 5.4}));
  CHECK(wins({1.2, 1.25, 1.3}, {5.2, 5.26, 40}));
  CHECK(!wins({5.2, 5.26, 5.3}, {1.2, 1.25, 1.3}));
  CHECK(!wins({1, 3, 5, 7, 9}, {2, 4, 6, 8, 10}));
  CHECK(!wins({1, 1}, {9, 9}));
  CHECK(!wins({1, 1, 1, 1, 1}, {1.02, 1.02, 1.02, 1.02, 1.02}));
}

TEST_CASE("of two equal methods, one is named the winner in at most 5% of all orderings") {
  for (unsigned repeats = 3; repeats <= 7; ++repeats) {
    u64 orderings = 0, won = 0;
    for (unsigned places = 0; places < 1U << 2 * repeats; ++places) {
      std::array<std::vector<double>, 2> times;
      for (unsigned k = 0; k < 2 * repeats; ++k) times.at(places >> k & 1).push_back(k + 1);
      if (times[0].size() != repeats) continue;
      ++orderings;
      won += wins(times[0], times[1]) ? 1 : 0;
    }
    CAPTURE(repeats, won, orderings);
    CHECK((won > 0 && 20 * won <= orderings));
  }
}

TEST_CASE("without each time, a winner's slowest repeat must beat the other's fastest") {
  CHECK(clearly_faster({1.2, 1, 3}, {5, 4.1, 9}, 5));
  CHECK(!clearly_faster({1.2, 1, 3}, {5, 3.9, 9}, 5));
}

TEST_CASE("text stays text") {
  CHECK(printable("é\x1b[0m\n\xc2\x9b\xff") == R"(é\x1b[0m\x0a\xc2\x9b\xff)");
  CHECK(csv_text("=1+1") == "'=1+1");
  CHECK(csv_text("a,\"b\"") == R"("a,""b""")");
  CHECK(markdown_text("<b>|[x]") == R"(&lt;b&gt;\|\[x\])");
  CHECK(shell_word("lux:base=swap") == "lux:base=swap");
  CHECK(shell_word("it's $x") == R"('it'\''s $x')");
  CHECK(shell_word("a'\n") == R"($'a\'\x0a')");
  CHECK(shortened("ééééé", 3) == "éé…");
  CHECK(shortened_in_middle("one two three four five", 16) == "one two … five");
}

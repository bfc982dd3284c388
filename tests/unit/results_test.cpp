#include "results/shard.hpp"
#include "summary/order_patterns.hpp"
#include "support.hpp"
#include "support/escape.hpp"

#include <numeric>

using namespace loshu;
using namespace loshu::host;

namespace {

std::string words_for(bool (*holds)(u64), u64 first, u64 last, u64 step = 1) {
  std::vector<u64> held;
  for (u64 n = first; n <= last; n += step)
    if (holds(n)) held.push_back(n);
  return describe_orders(held);
}

}  // namespace

TEST_CASE("orders are given as a rule only if it means exactly those orders") {
  CHECK(words_for([](u64) { return true; }, 3, 30) == "all orders from 3 to 30");
  CHECK(words_for([](u64) { return true; }, 3, 30, 2) == "odd orders from 3 to 29");
  CHECK(words_for([](u64) { return true; }, 3, 90, 10) == "orders 3..83:10");
  CHECK(words_for([](u64 n) { return n % 3 != 0; }, 3, 41, 2) ==
        "orders coprime to 6 from 5 to 41");
  CHECK(words_for([](u64 n) { return n % 3 == 0; }, 3, 41, 2) == "odd multiples of 3 from 3 to 39");
  CHECK(words_for([](u64 n) { return n % 8 == 0; }, 4, 40, 4) == "multiples of 8 from 8 to 40");
  CHECK(words_for([](u64 n) { return n % 8 == 0 && n != 32; }, 4, 40) == "orders 8, 16, 24, 40");
  CHECK(words_for([](u64 n) { return n == 8 || n == 9; }, 3, 30) == "orders 8, 9");
  CHECK(words_for([](u64 n) { return n == 20; }, 3, 20) == "order 20");
}

TEST_CASE("shards share out every order once, with nearly equal cells") {
  Plan plan;
  Experiment& experiment = plan.experiments.emplace_back();
  experiment.orders.resize(200);
  std::iota(experiment.orders.begin(), experiment.orders.end(), 3);
  experiment.sweeps.resize(2);

  std::vector<u64> orders, cells(7);
  for (u64 index = 1; index <= cells.size(); ++index) {
    for (const OrderGroup& group : groups_of(plan, {index, cells.size()})) {
      orders.push_back(group.order);
      cells[index - 1] += group.order * group.order;
    }
  }
  std::ranges::sort(orders);
  CHECK(orders == experiment.orders);
  CHECK(std::ranges::max(cells) - std::ranges::min(cells) < cells[0] / 100);
}

TEST_CASE("a winner needs a gap larger than the noise") {
  const auto times = [](double median, double spread) { return Times{median, median, spread}; };
  CHECK(clearly_faster(times(1, 0.1), times(1.3, 0.1), 5));
  CHECK(!clearly_faster(times(1, 0.2), times(1.3, 0.2), 5));
  CHECK(!clearly_faster(times(1, 0), times(9, 0), 1));
  CHECK(!clearly_faster(times(1.3, 0.1), times(1, 0.1), 5));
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
}

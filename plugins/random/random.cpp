// A random arrangement, repaired line by line until it is magic. Unlike a construction's, its
// squares share no pattern. But some are likelier than others, so they are no uniform sample: at
// order 4, seeds 0 to 39,999 give 6,280 of the 7,040 squares, and fair draws about 7,016.
#include <loshu/plugin.hpp>
#include <loshu/search.hpp>

namespace {

using namespace loshu;

class RandomSquare {
 public:
  static constexpr About about{.name = "random",
                               .summary = "A square found by search; not a uniform sample",
                               .orders = "3 to 16,384",
                               .priority = 5,
                               .named_only = true};
  static constexpr std::array parameters{
      Parameter::integer("seed", "picks the square").by_default("0")};

  static Support supports(const Request& request) {
    return only_if(request.order() >= 3 && request.order() <= largest_search_order,
                   "it needs an order from 3 to 16,384");
  }

  explicit RandomSquare(const Request& request) : request_(request) {}

  void build(Tile whole) {
    u64 signs_of_life = 0;
    const auto cells = random_square(whole.rows, static_cast<u64>(request_.integer("seed")), [&] {
      ++signs_of_life;
      request_.progress(signs_of_life, signs_of_life + whole.rows);
    });
    whole.set_each([&](u64 i, u64 j) { return cells[i * whole.cols + j]; });
  }

 private:
  Request request_;
};

}  // namespace

LOSHU_EXPORT_METHOD(RandomSquare);

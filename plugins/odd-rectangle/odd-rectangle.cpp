// common/odd_rectangle.hpp has the search.
#include <loshu/plugin.hpp>

#include "common/odd_rectangle.hpp"

namespace {

using namespace loshu;

class Search {
 public:
  static constexpr About about{.name = "odd-rectangle",
                               .summary = "Columns of one sum, shuffled until the rows agree too",
                               .orders = "odd sides",
                               .priority = 1,
                               .shapes = LOSHU_RECTANGLES};
  static constexpr std::array parameters{
      Parameter::integer("seed", "picks the rectangle").by_default("0")};

  static Support supports(const Request& request) {
    return only_if(request.shape().side() % 2 == 1, "it needs odd sides");
  }

  explicit Search(const Request& request) : request_(request) {}

  void build(Tile whole) {
    OddRectangle::build(whole, static_cast<u64>(request_.integer("seed")),
                        [&](u64 done, u64 total) { request_.progress(done, total); });
  }

 private:
  Request request_;
};

}  // namespace

LOSHU_EXPORT_METHOD(Search);

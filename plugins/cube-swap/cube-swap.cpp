// Count through the cells, and exchange a chequered half of them with those opposite through the
// centre.
#include "common/chequer.hpp"
#include "common/orders.hpp"

namespace {

using namespace loshu;

class CubeSwap {
 public:
  static constexpr About about{.name = "cube-swap",
                               .summary = "Count through the cells, then reflect a chequer of them",
                               .orders = "4k",
                               .priority = 4,
                               .shapes = LOSHU_CUBES | LOSHU_HYPERCUBES};

  static Support supports(const Request& request) { return doubly_even(request); }
  static void claims(const Request& request) { request.claim("associative"); }

  explicit CubeSwap(const Request& request) : shape_(request.shape()) {}

  void fill(Tile tile) const {
    const u64 count = shape_.cell_count();
    for (u64 r = 0; r < tile.rows; ++r) {
      u64 of_row = 0;
      for (const u64 coordinate : shape_.coordinates(tile.row + r)) of_row ^= chequer(coordinate);
      tile.clip({tile.row + r, tile.col, 1, tile.cols})
          .set_each([=, first = (tile.row + r) * shape_.side()](u64 /*i*/, u64 j) {
            return chequer(j) == of_row ? first + j + 1 : count - first - j;
          });
    }
  }

 private:
  Shape shape_;
};

}  // namespace

LOSHU_EXPORT_METHOD(CubeSwap);

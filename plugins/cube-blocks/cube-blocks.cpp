// An odd cube of half the order is mirrored into each corner. The 2^d copies of each of its cells
// then get the numbers 0..2^d - 1 as their leading digit, dealt out so that every line is even.
#include "common/digit_array.hpp"

#include <bit>

namespace {

using namespace loshu;

class CubeBlocks {
 public:
  static constexpr About about{
      .name = "cube-blocks",
      .summary = "An odd cube of half the order, mirrored into each corner",
      .orders = "4k+2",
      .reference = "After M. Trenkler, An algorithm for making magic cubes (2005)",
      .priority = 4,
      .shapes = LOSHU_CUBES | LOSHU_HYPERCUBES};

  static Support supports(const Request& request) {
    return only_if(request.order() % 4 == 2, "it needs an order 4k+2 (6, 10, 14, ...)");
  }

  explicit CubeBlocks(const Request& request)
      : shape_(request.shape()),
        half_(Shape::cube(request.order() / 2, shape_.dimensions())),
        odd_(trenkler_array(half_)) {
    for (u64 corner = 0; corner < u64{1} << shape_.dimensions(); ++corner)
      starts_.emplace_back(half_.side(),
                           [&](u64 u) { return leading_digit(corner, u) * half_.cell_count(); });
  }

  void fill(Tile tile) const {
    const u64 t = half_.side();
    for (const u64 right : {0, 1})
      if (const Tile part = tile.clip({tile.row, right * t, tile.rows, t}); !part.empty())
        fill_half(part, right);
  }

 private:
  // `corner` has a bit for each axis, the first highest, that is 1 in the far half. u is the
  // alternating sum of the mirrored coordinates, modulo half the order.
  u64 leading_digit(u64 corner, u64 u) const {
    const unsigned d = shape_.dimensions();
    const u64 top = u64{1} << (d - 1), p = static_cast<u64>(std::popcount(corner)) % 2;
    const u64 a = (p ^ (corner >> (d - 2) & 1)) * top + corner % top, b = a ^ top;
    if (u < 3) return u == 0 ? a : u == 1 ? b : 3 * top - 1 - p - a - b;
    return u % 2 == 1 ? a : 2 * top - 1 - a;
  }

  void fill_half(Tile tile, u64 right) const {
    const unsigned last = shape_.dimensions() - 1;
    const u64 t = half_.side();
    const u64 step = (last + right) % 2 == 0 ? 1 : t - 1;  // of u, along a row
    for (u64 r = 0; r < tile.rows; ++r) {
      Coordinates at = shape_.coordinates(tile.row + r, tile.col);
      u64 corner = 0, u = 0;
      for (unsigned axis = 0; axis <= last; ++axis) {
        corner = 2 * corner + (at[axis] >= t ? 1 : 0);
        at[axis] = std::min(at[axis], 2 * t - 1 - at[axis]);
        u = axis % 2 == 0 ? add_mod(u, at[axis], t) : sub_mod(u, at[axis], t);
      }
      starts_[corner].add_to(tile.line(r), tile.cols, u, step);
      odd_.add_row(tile.line(r), tile.cols, at, right == 1);
    }
  }

  Shape shape_, half_;
  DigitArray odd_;
  std::vector<CyclicTable> starts_;  // by corner and u: the leading digit, times its weight
};

}  // namespace

LOSHU_EXPORT_METHOD(CubeBlocks);

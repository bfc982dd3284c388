#include "write/writers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <limits>

namespace loshu {

std::string npy_header(const std::vector<u64>& shape, bool is_unsigned) {
  const std::string header =
      fmt::format("{{'descr': '{}{}8', 'fortran_order': False, 'shape': ({}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', is_unsigned ? 'u' : 'i',
                  fmt::join(shape, ", "));
  // Version 1.0, with a header of 118 bytes, so that the cells start at byte 128.
  using namespace std::string_view_literals;
  return fmt::format("{}{:<117}\n", "\x93NUMPY\1\0\x76\0"sv, header);
}

void write_npy(const Output& output) {
  const std::span grids = output.grids;
  const Grid& first = grids.front();
  const bool is_unsigned = first.greatest > std::numeric_limits<i64>::max();
  if (output.options.omit_header && is_unsigned)
    throw Error(
        fmt::format("it holds {}, which is too large for a stack of int64", first.greatest));
  std::vector<u64> shape = first.extents();
  if (grids.size() > 1) shape.insert(shape.begin(), grids.size());
  if (!output.options.omit_header) output.sink(npy_header(shape, is_unsigned));

  const auto encode = [](Tile tile, std::string& out) {
    for (u64 r = 0; r < tile.rows; ++r)
      out.append(reinterpret_cast<const char*>(tile.line(r)), tile.cols * sizeof(u64));
  };
  for (const Grid& grid : grids) write_pieces(grid, output, encode);
}

}  // namespace loshu

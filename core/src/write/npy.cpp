#include "write/writers.hpp"

#include <fmt/format.h>

#include <bit>
#include <limits>

namespace loshu {

void write_npy(const Output& output) {
  const std::span grids = output.grids;
  const Grid& first = grids.front();
  std::string header = fmt::format(
      "{{'descr': '{}{}8', 'fortran_order': False, 'shape': ({}{}, {}), }}",
      std::endian::native == std::endian::little ? '<' : '>',
      first.greatest > std::numeric_limits<i64>::max() ? 'u' : 'i',
      grids.size() > 1 ? fmt::format("{}, ", grids.size()) : "", first.area.rows, first.area.cols);
  // Version 1.0, with a header of 118 bytes, so that the cells start at byte 128.
  using namespace std::string_view_literals;
  output.sink(fmt::format("{}{:<117}\n", "\x93NUMPY\1\0\x76\0"sv, header));

  const auto encode = [](Tile tile, std::string& out) {
    for (u64 r = 0; r < tile.rows; ++r)
      out.append(reinterpret_cast<const char*>(tile.line(r)), tile.cols * sizeof(u64));
  };
  for (const Grid& grid : grids) write_pieces(grid, output, encode);
}

}  // namespace loshu

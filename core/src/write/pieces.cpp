#include "parallel.hpp"
#include "write/writers.hpp"

#include <tbb/parallel_pipeline.h>

namespace loshu {

void write_pieces(const Grid& grid, const Output& output,
                  const std::function<void(Tile, std::string&)>& encode) {
  // The one thread that writes is the limit, so few pieces need be in flight.
  constexpr u64 piece_cells = 1 << 15, in_flight = 6;
  const Rect area = grid.area;
  const u64 cols = std::min(area.cols, piece_cells), rows = piece_cells / cols;
  const u64 across = divide_up(area.cols, cols), count = divide_up(area.rows, rows) * across;

  struct Slot {
    TileBuffer buffer;
    std::string bytes;
  };
  std::array<Slot, in_flight> slots;
  const auto make = [&](u64 index) {
    const u64 r = index / across * rows, c = index % across * cols;
    Slot& slot = slots[index % in_flight];
    slot.bytes.clear();
    encode(slot.buffer.read(grid.square, {area.row + r, area.col + c, std::min(rows, area.rows - r),
                                          std::min(cols, area.cols - c)}),
           slot.bytes);
    return std::string_view(slot.bytes);
  };
  if (count == 1) return output.sink(make(0));

  u64 next = 0;
  const auto number = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next++;
  };
  with_threads(std::min<unsigned>(threads_or_all(output.options.threads), in_flight), [&] {
    using tbb::filter_mode;
    tbb::parallel_pipeline(
        in_flight,
        tbb::make_filter<void, u64>(filter_mode::serial_in_order, number) &
            tbb::make_filter<u64, std::string_view>(filter_mode::parallel, make) &
            tbb::make_filter<std::string_view, void>(filter_mode::serial_in_order, output.sink));
  });
}

}  // namespace loshu

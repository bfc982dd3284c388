#include "python/strided.hpp"

#include <boost/endian/conversion.hpp>

#include <bit>
#include <cstring>

namespace loshu::host {
namespace {

template <class Item>
class Strided final : public Square {
 public:
  Strided(const pybind11::buffer_info& buffer, Shape shape, bool is_swapped)
      : Square(shape, std::is_signed_v<Item>),
        first_(static_cast<const char*>(buffer.ptr)),
        strides_(buffer.strides.begin(), buffer.strides.end()),
        down_(strides_[shape.dimensions() - 2]),
        across_(strides_.back()),
        is_swapped_(is_swapped) {}

  void fill(Tile tile) const override {
    tile.for_each_layer(shape().layer_rows(), [&](Tile part, u64 /*layer*/) {
      const Coordinates at = shape().coordinates(part.row, part.col);
      const char* corner = first_;
      for (std::size_t axis = 0; axis < strides_.size(); ++axis)
        corner += static_cast<i64>(at[axis]) * strides_[axis];
      copy(corner, part);
    });
  }

 private:
  // The inner loop runs along the axis with the smaller stride.
  void copy(const char* corner, Tile tile) const {
    const bool by_rows = std::abs(across_) <= std::abs(down_);
    const u64 lines = by_rows ? tile.rows : tile.cols, count = by_rows ? tile.cols : tile.rows;
    const u64 cell_step = by_rows ? 1 : tile.stride;
    const i64 item_step = by_rows ? across_ : down_;
    for (u64 line = 0; line < lines; ++line) {
      const u64 r = by_rows ? line : 0, c = by_rows ? 0 : line;
      const char* items = corner + static_cast<i64>(r) * down_ + static_cast<i64>(c) * across_;
      u64* cells = tile.line(r) + c;
      for (u64 k = 0; k < count; ++k) {
        Item item = 0;
        std::memcpy(&item, items + static_cast<i64>(k) * item_step, sizeof item);
        if (is_swapped_) item = boost::endian::endian_reverse(item);
        cells[k * cell_step] = static_cast<u64>(+item);
      }
    }
  }

  const char* first_;
  std::vector<i64> strides_;
  i64 down_, across_;
  bool is_swapped_;
};

template <class Item>
std::unique_ptr<Square> square_of(const pybind11::buffer_info& buffer, Shape shape,
                                  bool is_swapped) {
  if constexpr (sizeof(Item) == sizeof(u64)) {
    // The verifier reads a Matrix in place.
    if (!is_swapped && reinterpret_cast<std::uintptr_t>(buffer.ptr) % alignof(Item) == 0 &&
        PyBuffer_IsContiguous(buffer.view(), 'C') != 0)
      return std::make_unique<Matrix>(
          shape, std::span(static_cast<const Item*>(buffer.ptr), shape.cell_count()));
  }
  return std::make_unique<Strided<Item>>(buffer, shape, is_swapped);
}

template <class Signed>
std::unique_ptr<Square> square_of_width(const pybind11::buffer_info& buffer, Shape shape, char code,
                                        bool is_swapped) {
  return code >= 'a' ? square_of<Signed>(buffer, shape, is_swapped)
                     : square_of<std::make_unsigned_t<Signed>>(buffer, shape, is_swapped);
}

}  // namespace

// A format is as Python's struct module has it: perhaps a byte order, then a letter, which is a
// capital for an unsigned type.
std::unique_ptr<Square> square_over(const pybind11::buffer_info& buffer, Shape shape) {
  const std::string_view format = buffer.format;
  if (format.empty() || format.size() > 2 ||
      std::string_view("bhilqBHILQ").find(format.back()) == std::string_view::npos)
    return nullptr;
  const bool is_swapped = std::endian::native == std::endian::little
                              ? format[0] == '>' || format[0] == '!'
                              : format[0] == '<';
  switch (buffer.itemsize) {
    case 1: return square_of_width<std::int8_t>(buffer, shape, format.back(), is_swapped);
    case 2: return square_of_width<std::int16_t>(buffer, shape, format.back(), is_swapped);
    case 4: return square_of_width<std::int32_t>(buffer, shape, format.back(), is_swapped);
    default: return square_of_width<i64>(buffer, shape, format.back(), is_swapped);
  }
}

}  // namespace loshu::host

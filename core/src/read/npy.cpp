// NumPy's format: a signature, a Python dictionary that describes the array, then its bytes.
#include <loshu/orders.hpp>

#include "read/input.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

namespace loshu {
namespace {

struct Header {
  char kind = 'i';
  unsigned width = 0;
  bool big_endian = false, fortran_order = false;
  u64 squares = 1, order = 0;
};

u64 load(std::string_view bytes, bool big_endian) {
  u64 bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bits = bits << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  return bits;
}

// The text from this key's value on.
std::string_view after_key(const Input& input, std::string_view dictionary, std::string_view key) {
  const auto start = dictionary.find_first_not_of(
      "'\": ", std::min(dictionary.find(key), dictionary.size()) + key.size());
  if (start == std::string_view::npos) input.fail(fmt::format("the .npy header has no '{}'", key));
  return dictionary.substr(start);
}

void read_type(const Input& input, std::string_view text, Header& header) {
  const std::string_view whole = text.substr(0, text.find_first_of("'\""));
  const std::string_view type = whole.substr(whole.find_first_of("<>|=") == 0 ? 1 : 0);
  const auto is_one_of = [](char c, std::string_view set) { return set.find(c) != set.npos; };
  if (type.size() != 2 || !is_one_of(type[0], "iuf") ||
      !is_one_of(type[1], type[0] == 'f' ? "248" : "1248"))
    input.fail(
        fmt::format("cells of type '{:.20}' cannot be read; save the array as int64", whole));
  header.big_endian =
      whole[0] == '>' || (whole[0] != '<' && std::endian::native == std::endian::big);
  header.kind = type[0];
  header.width = static_cast<unsigned>(type[1] - '0');
}

void read_shape(const Input& input, std::string_view text, Header& header) {
  text = text.substr(0, text.find(')'));
  std::vector<u64> shape;
  for (std::size_t at = 0; (at = text.find_first_not_of("(, L", at)) != std::string_view::npos;) {
    const auto [stop, error] =
        std::from_chars(&text[at], text.data() + text.size(), shape.emplace_back());
    if (error != std::errc{}) input.fail("the .npy header's shape is damaged");
    at = static_cast<std::size_t>(stop - text.data());
  }
  const std::size_t rank = shape.size();
  if (rank < 2 || rank > 3 || shape[rank - 1] != shape[rank - 2] || shape[0] == 0 ||
      shape.back() == 0 || shape.back() > largest_order)
    input.fail(fmt::format("the array's shape is {:.60}), not (n, n) or (count, n, n)", text));
  header.order = shape.back();
  header.squares = rank == 3 ? shape[0] : 1;
}

Header read_header(Input& input) {
  constexpr std::size_t length_at = 8;
  std::string_view bytes = input.peek(Input::capacity);
  if (bytes.size() < length_at) input.fail("the .npy header is cut short");
  const u64 major = load(bytes.substr(6, 1), false), minor = load(bytes.substr(7, 1), false);
  if (major < 1 || major > 3 || minor != 0)
    input.fail(fmt::format(
        "its .npy format version is {}.{}, and only 1.0, 2.0 and 3.0 are known; save it as CSV",
        major, minor));
  const std::size_t start = length_at + (major == 1 ? 2 : 4);
  const u64 length =
      bytes.size() < start ? 0 : load(bytes.substr(length_at, start - length_at), false);
  if (start + length > bytes.size()) input.fail("the .npy header is cut short");
  const std::string_view dictionary = bytes.substr(start, length);

  Header header;
  read_type(input, after_key(input, dictionary, "descr"), header);
  read_shape(input, after_key(input, dictionary, "shape"), header);
  header.fortran_order = after_key(input, dictionary, "fortran_order").starts_with("True");
  input.skip(start + length);
  return header;
}

double float_from(u64 bits, unsigned width) {
  if (width == 8) return std::bit_cast<double>(bits);
  if (width == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  if (exponent == 31) return NAN;
  const double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

std::optional<i64> cell_from(u64 bits, const Header& header) {
  const unsigned unused = 64 - 8 * header.width;
  if (header.kind == 'i') return static_cast<i64>(bits << unused) >> unused;
  if (header.kind == 'u')
    return bits >> 63 == 0 ? std::optional(static_cast<i64>(bits)) : std::nullopt;
  const double value = float_from(bits, header.width);
  if (value != std::floor(value) || value < -0x1p63 || value >= 0x1p63) return std::nullopt;
  return static_cast<i64>(value);
}

// For each square with an element that is no cell, the first such, counted within the square.
using Faults = std::map<u64, u64>;

// Of `squares` squares that are interleaved.
Faults read_cells(Input& input, const Header& header, u64 squares, CellStore& cells) {
  const u64 count = squares * header.order * header.order;
  Faults faults;
  while (cells.size() < count) {
    const std::string_view bytes = input.peek(header.width);
    const u64 ready = std::min<u64>(bytes.size() / header.width, count - cells.size());
    if (ready == 0)
      input.fail("the array is cut short: the file has fewer cells than its header says");
    for (u64 i = 0; i < ready; ++i) {
      const auto cell =
          cell_from(load(bytes.substr(i * header.width, header.width), header.big_endian), header);
      if (!cell) faults.try_emplace(cells.size() % squares, cells.size() / squares);
      cells.push(cell.value_or(0));
    }
    input.skip(ready * header.width);
  }
  return faults;
}

Error refusal(const Input& input, const Header& header, u64 square, u64 element) {
  return input.error(fmt::format(
      "{}element {} is not a whole number within signed 64 bits; cells must be integers",
      header.squares > 1 ? fmt::format("in square {}, ", square + 1) : "", element + 1));
}

// In Fortran order the first index runs fastest, so the squares of a stack are interleaved.
void read_fortran_order(Input& input, const Header& header, const BlockSink& sink) {
  const u64 n = header.order, count = header.squares;
  CellStore cells(input.options());
  cells.check_room(count);
  cells.check_room(Wide{n} * n * (count > 1 ? count + 1 : 1));
  const Faults faults = read_cells(input, header, count, cells);
  std::vector<i64> apart(count > 1 ? n * n : 0);
  for (u64 k = 0; k < count; ++k) {
    for (u64 i = 0; i < apart.size(); ++i) apart[i] = cells.data()[i * count + k];
    const std::span<i64> square(count > 1 ? apart.data() : cells.data(), n * n);
    for (u64 i = 0; i < n; ++i)
      for (u64 j = 0; j < i; ++j) std::swap(square[i * n + j], square[j * n + i]);
    faults.contains(k) ? sink({refusal(input, header, k, faults.at(k))})
                       : sink({Matrix(n, square)});
  }
}

}  // namespace

void read_npy(Input& input, const BlockSink& sink) {
  const Header header = read_header(input);
  const u64 cell_count = header.order * header.order;
  CellStore cells(input.options());
  cells.check_room(cell_count);
  if (header.fortran_order) read_fortran_order(input, header, sink);
  for (u64 k = 0; k < header.squares && !header.fortran_order; ++k) {
    const Faults faults = read_cells(input, header, 1, cells);
    faults.empty() ? sink({Matrix(header.order, std::span<const i64>(cells.data(), cell_count))})
                   : sink({refusal(input, header, k, faults.at(0))});
    cells.erase(0, cell_count);
  }
  if (!input.peek(1).empty())
    input.fail("more follows the array; save each array in a file of its own");
}

}  // namespace loshu

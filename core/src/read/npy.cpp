// NumPy's format: a signature, a Python dictionary that describes the array, then its bytes.
#include <loshu/orders.hpp>

#include "read/input.hpp"
#include "read/token.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <utility>

namespace loshu::read {
namespace {

struct Header {
  char kind = 'i';
  unsigned width = 0;
  bool big_endian = false, fortran_order = false;
  std::vector<u64> stack{};  // the extents before the last two
  u64 squares = 1;
  Shape shape{};  // of the last two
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
  const auto is_in = [](char c, std::string_view set) { return set.find(c) != set.npos; };
  if (type.size() != 2 || !is_in(type[0], "iuf") ||
      !is_in(type[1], type[0] == 'f' ? "248" : "1248"))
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
  const bool allows_shapes = input.options().allows_shapes;
  bool is_readable = rank >= 2 && rank <= (allows_shapes ? max_dimensions + 1 : 3) &&
                     (allows_shapes || shape[rank - 1] == shape[rank - 2]);
  for (std::size_t axis = 0; axis < rank && is_readable; ++axis) {
    const bool is_stacked = axis + 2 < rank;
    is_readable = shape[axis] > 0 &&
                  shape[axis] <= (is_stacked ? ~u64{0} / header.squares : largest_order) &&
                  (!is_stacked || axis == 0 ||
                   (shape[axis] == shape.back() && shape[axis] == shape[rank - 2]));
    if (is_stacked && is_readable) header.squares *= header.stack.emplace_back(shape[axis]);
  }
  if (!is_readable)
    input.fail(fmt::format("the array's shape is {:.60}), not {}", text,
                           allows_shapes ? "(m, n), (n, n, n) and so on, or a stack of one of those"
                                         : "(n, n) or (count, n, n)"));
  header.shape = Shape::rectangle(shape[rank - 2], shape[rank - 1]);
}

Header read_header(Input& input) {
  constexpr std::size_t length_at = 8, longest = 1 << 17;
  std::string_view bytes = input.peek(longest);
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
  if (exponent == 31) return fraction == 0 ? INFINITY : NAN;
  const double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

Token element_from(std::string_view bytes, const Header& header) {
  const u64 bits = load(bytes, header.big_endian);
  const unsigned width = header.width, unused = 64 - 8 * width;
  if (header.kind == 'i') return {Field::number, static_cast<i64>(bits << unused) >> unused};
  if (header.kind == 'f')
    return token_of_float(float_from(bits, width), width == 8   ? 0x1p53
                                                   : width == 4 ? 0x1p24
                                                                : 0x1p11);
  if (bits >> 63 != 0) return {Field::bad, 0, past_the_limit};
  return {Field::number, static_cast<i64>(bits)};
}

// The square of the array that is being read.
class NpySquare {
 public:
  NpySquare(Input& input, const Header& header)
      : input_(input), header_(header), cells_(input.options()) {}

  void add(std::string_view bytes) {
    const Token element = element_from(bytes, header_);
    const u64 n = header_.shape.side(), count = header_.shape.cell_count(), place = cells_.size();
    cells_.push(element.value);
    if (element.field == Field::blank) {
      is_blank_.resize(count);
      is_blank_[place] = true;
    } else if (fault_.empty() &&
               (element.field == Field::bad ||
                (!element.scale.is_whole() && !input_.options().allows_fractions))) {
      fault_ = fmt::format("row {}, column {} {}", place / n + 1, place % n + 1,
                           element.field == Field::bad ? element.fault : not_whole);
    } else if (fault_.empty() && !element.scale.is_whole()) {
      if (scales_.empty())
        require_memory(input_.options(), Wide{count} * (sizeof(i64) + sizeof(Scale)));
      scales_.resize(count);
      scales_[place] = element.scale;
    }
  }

  void finish(u64 index, const BlockSink& sink) {
    const Shape shape = header_.shape;
    const u64 count = shape.cell_count();
    const std::span<const i64> cells(cells_.data(), count);
    Scale scale;
    try {
      scale = to_common_scale({cells_.data(), count}, std::exchange(scales_, {}));
    } catch (const ScaleOverflow& overflow) {
      fault_ = overflow.what();
    }
    if (fault_.empty() && shape.is_rectangle() && !is_meant_as_rectangle(cells, scale))
      fault_ = fmt::format(
          "it has {} rows of {} cells, so it is no square; a rectangle would hold 1..{}, or have "
          "its shape given",
          shape.layer_rows(), shape.side(), count);
    if (!fault_.empty())
      sink({input_.error((header_.squares > 1 ? fmt::format("in square {}, ", index + 1) : "") +
                         std::exchange(fault_, {}))});
    else if (is_blank_.empty())
      sink({.content = Matrix(shape, cells), .scale = scale});
    else
      sink({.content = IncompleteSquare{shape.side(), cells, is_blank_}, .scale = scale});
    is_blank_.clear();
    cells_.erase(0, count);
  }

 private:
  bool is_meant_as_rectangle(std::span<const i64> cells, const Scale& scale) const {
    return is_blank_.empty() && (input_.options().rectangle ||
                                 (scale.is_whole() && is_normal(Matrix(header_.shape, cells))));
  }

  const Input& input_;
  const Header& header_;
  CellStore cells_;
  std::vector<bool> is_blank_;
  std::vector<Scale> scales_;  // empty while every cell is whole
  std::string fault_;
};

std::string_view take_bytes(Input& input, std::size_t count) {
  const std::string_view bytes = input.peek(count).substr(0, count);
  if (bytes.size() < count)
    input.fail("the array is cut short: the file has fewer cells than its header says");
  input.skip(count);
  return bytes;
}

// In Fortran order the first index runs fastest. This is then the place of the k-th square's first
// cell.
u64 fortran_place(u64 k, const Header& header) {
  u64 place = 0;
  for (auto extent = header.stack.rbegin(); extent != header.stack.rend(); k /= *extent++)
    place = place * *extent + k % *extent;
  return place;
}

}  // namespace

void read_npy(Input& input, const BlockSink& sink) {
  const ReadOptions& options = input.options();
  if (options.range) input.fail("a .npy file has no range to choose; it is read whole");
  const Header header = read_header(input);
  const Shape shape = header.shape;
  const u64 m = shape.layer_rows(), n = shape.side(), count = header.squares, width = header.width;
  if (const Shape wanted = options.rectangle.value_or(options.order.value_or(0));
      wanted != 0 && wanted != shape)
    input.fail(fmt::format("its {} is {}, not {}", shape.is_square() ? "order" : "shape",
                           to_string(shape), to_string(wanted)));

  require_memory(options, Wide{m} * n * sizeof(i64));  // first, so that `held` cannot overflow
  // In Fortran order every square needs the whole file.
  const Wide held = header.fortran_order ? Wide{m} * n * width * count : 0;
  require_memory(options, held + Wide{m} * n * sizeof(i64));
  const std::string_view whole = take_bytes(input, static_cast<std::size_t>(held));
  NpySquare square(input, header);
  for (u64 k = 0; k < count; ++k) {
    const u64 first = header.fortran_order ? fortran_place(k, header) : 0;
    for (u64 i = 0; i < m; ++i) {
      const std::string_view bytes = header.fortran_order ? whole : take_bytes(input, n * width);
      for (u64 j = 0; j < n; ++j)
        square.add(
            {&bytes[(header.fortran_order ? (j * m + i) * count + first : j) * width], width});
    }
    square.finish(k, sink);
  }
  if (!input.peek(1).empty())
    input.fail("more follows the array; save each array in a file of its own");
}

}  // namespace loshu::read

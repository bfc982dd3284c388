#include "python/input_square.hpp"

#include <loshu/orders.hpp>
#include <loshu/read.hpp>

#include "python/call.hpp"
#include "python/strided.hpp"
#include "support/escape.hpp"
#include "support/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace loshu::host {
namespace {

constexpr u64 cells_between_pauses = 1 << 18;

// Lets other threads and Ctrl-C in.
void yield_gil() {
  { const py::gil_scoped_release released; }
  ActiveCall::check_interrupt();
}

bool is_plain_list(py::handle given) {
  return PyList_CheckExact(given.ptr()) || PyTuple_CheckExact(given.ptr());
}

// Returns a tuple, as a list could change while it is read. An array's tolist gives None for what
// is masked.
py::tuple items_of(py::handle given, const std::function<std::string()>& what) {
  if (is_plain_list(given)) return py::reinterpret_borrow<py::object>(given);
  if (!py::isinstance<py::iterable>(given) || py::isinstance<py::str>(given) ||
      py::isinstance<py::bytes>(given) || py::isinstance<py::dict>(given) ||
      PyAnySet_Check(given.ptr()))
    throw Error(fmt::format("{} is of type {}; give an array, or a list of rows of numbers", what(),
                            Py_TYPE(given.ptr())->tp_name));
  const bool is_one_line = py::getattr(given, "ndim", py::none()).equal(py::int_(1));
  return is_one_line && py::hasattr(given, "tolist") ? given.attr("tolist")()
                                                     : py::reinterpret_borrow<py::object>(given);
}

// The rows of every layer, in turn.
py::tuple rows_of(const py::object& given, Shape shape) {
  py::list parts;
  parts.append(given);
  for (unsigned axis = 0; axis + 1 < shape.dimensions(); ++axis) {
    py::list inner;
    for (const py::handle part : parts) {
      const py::tuple items = items_of(part, [] { return "a part of it"; });
      if (items.size() != shape.extent(axis))
        throw Error(
            fmt::format("a part of it has length {} along axis {}, and the shape {} needs {}",
                        items.size(), axis, to_string(shape), shape.extent(axis)));
      inner += items;
    }
    parts = std::move(inner);
  }
  return parts;
}

bool is_blank_item(py::handle item) {
  const std::string_view type = Py_TYPE(item.ptr())->tp_name;
  if (item.is_none() || type == "NAType" || type == "MaskedConstant") return true;
  if (!py::hasattr(item, "__float__")) return false;
  const bool is_nan = std::isnan(PyFloat_AsDouble(item.ptr()));
  PyErr_Clear();
  return is_nan;
}

// Whether it is a float so large that it stands for several integers, and may have been rounded.
// An array's items arrive as doubles, and only their row knows how wide they were.
bool is_inexact(py::handle item, py::handle row, i64 cell) {
  constexpr i64 float16_limit = 1 << 11, float32_limit = 1 << 24, float64_limit = i64{1} << 53;
  const auto reaches = [cell](i64 size) { return cell >= size || cell <= -size; };
  if (!reaches(float16_limit) || PyIndex_Check(item.ptr()) != 0) return false;
  if (!PyFloat_Check(item.ptr()) && !py::hasattr(item, "itemsize")) return false;
  const py::object of_row = py::getattr(row, "itemsize", py::int_(8));
  const int bytes = py::getattr(item, "itemsize", of_row).cast<int>();
  return reaches(bytes == 2 ? float16_limit : bytes == 4 ? float32_limit : float64_limit);
}

// A Fraction or a Decimal is exact already.
Fraction fraction_from(py::handle item) {
  if (PyFloat_Check(item.ptr()) ||
      (py::hasattr(item, "itemsize") && py::hasattr(item, "as_integer_ratio")))
    return fraction_of(item.cast<double>());
  if (!py::hasattr(item, "as_integer_ratio")) throw Error("is not a real number");
  const py::tuple ratio = item.attr("as_integer_ratio")();
  int overflow = 0, denominator_overflow = 0;
  const i64 numerator = PyLong_AsLongLongAndOverflow(ratio[0].ptr(), &overflow),
            denominator = PyLong_AsLongLongAndOverflow(ratio[1].ptr(), &denominator_overflow);
  if (overflow != 0 || denominator_overflow != 0)
    throw Error("has more digits than 64 bits hold exactly");
  const bool is_decimal = !py::hasattr(item, "denominator");
  return {numerator,
          {denominator, {is_decimal ? Notation::Form::decimal : Notation::Form::fraction}}};
}

// Returns nothing for a blank. An Error says what is wrong, and cell_at adds the subject.
std::optional<Fraction> cell_from(py::handle item, py::handle row) {
  const auto whole = py::reinterpret_steal<py::object>(PyNumber_Long(item.ptr()));
  if (!whole) {
    PyErr_Clear();
    if (is_blank_item(item)) return std::nullopt;
    throw Error("is not a real number");
  }
  if (!whole.equal(item)) return fraction_from(item);
  int overflow = 0;
  const i64 cell = PyLong_AsLongLongAndOverflow(whole.ptr(), &overflow);
  if (overflow != 0) throw Error("is outside signed 64 bits, which is the limit for a cell");
  if (is_inexact(item, row, cell)) throw Error("is a float too large to be exact; use integers");
  return Fraction{cell};
}

// The same, with the place and the item in the message.
std::optional<Fraction> cell_at(py::handle item, py::handle row, const auto& place) try {
  return cell_from(item, row);
} catch (const Error& fault) {
  const std::string shown = PyLong_Check(item.ptr())
                                ? ""
                                : ", " + shortened(py::repr(item).cast<std::string>(), 40) + ",";
  throw Error(fmt::format("{}{} {}", place(), shown, fault.what()));
}

}  // namespace

Strings words_of_numbers(const std::string& name, const py::object& numbers) {
  Strings words;
  const py::tuple items = items_of(numbers, [&] { return name; });
  for (const py::handle item : items) {
    const auto place = [&] {
      return items.size() == 1 ? name : fmt::format("item {} of {}", words.size() + 1, name);
    };
    const bool is_text = py::isinstance<py::str>(item);
    const auto cell = is_text ? std::nullopt : cell_at(item, numbers, place);
    words.push_back(is_text ? item.cast<std::string>() : cell ? cell->text() : "_");
    // With an exponent, 1.125 cannot be taken for thousands.
    if (cell && words.back().find('.') != std::string::npos) words.back() += "e0";
  }
  return words;
}

InputSquare::InputSquare(py::object given, u64 memory, std::optional<Shape> shape) {
  if (!is_plain_list(given)) {
    // It is made a plain array first: iterating over a DataFrame gives its column names, and over a
    // numpy.matrix gives matrices.
    const bool is_masked = PyObject_CheckBuffer(given.ptr()) != 0 && py::hasattr(given, "mask");
    if (!is_masked && py::hasattr(given, "__array__")) given = given.attr("__array__")();
    if (!is_masked && view_array(given, shape)) return;
  }
  copy_rows(given, memory, shape);
}

bool InputSquare::view_array(const py::object& given, std::optional<Shape> shape) {
  if (PyObject_CheckBuffer(given.ptr()) == 0 || py::isinstance<py::bytes>(given)) return false;
  try {
    buffer_ = py::buffer(given).request();
  } catch (const py::error_already_set&) {
    return false;  // as for an array of dates
  }
  const std::vector<u64> extents(buffer_.shape.begin(), buffer_.shape.end());
  if (shape ? extents != extents_of(*shape)
            : extents.size() != 2 || extents[0] != extents[1] || extents[0] == 0)
    throw Error(
        fmt::format("the array's shape is ({}{}), not ({})", fmt::join(extents, ", "),
                    extents.size() == 1 ? "," : "",
                    shape ? fmt::format("{}", fmt::join(extents_of(*shape), ", ")) : "n, n"));
  square_ = square_over(buffer_, shape.value_or(extents[0]));
  return square_ != nullptr;
}

void InputSquare::copy_rows(const py::object& given, u64 memory, std::optional<Shape> wanted) {
  const py::tuple rows =
      wanted ? rows_of(given, *wanted) : items_of(given, [] { return "the square"; });
  if (rows.empty()) throw Error("the square has no rows");
  const Shape shape = wanted.value_or(rows.size());
  const u64 n = shape.side();
  std::vector<bool> is_blank;
  std::vector<Scale> scales;
  for (u64 i = 0; i < rows.size(); ++i) {
    const auto name = [&] { return row_name(shape, i); };
    const py::tuple row = items_of(rows[i], name);
    if (row.size() != n)
      throw Error(
          fmt::format("{} has {}, {}", name(), pluralize(row.size(), "cell"),
                      wanted ? fmt::format("not {}", n)
                             : fmt::format("but there {}; a square has as many of each",
                                           n == 1 ? "is 1 row" : "are " + pluralize(n, "row"))));
    if (const Wide bytes = Wide{shape.cell_count()} * sizeof(i64); bytes > memory)
      throw MemoryRefusal(
          fmt::format("its cells would need {} as integers, and the memory limit is {}",
                      format_bytes(static_cast<double>(bytes)),
                      format_bytes(static_cast<double>(memory))),
          Remedy::more_memory);
    cells_.reserve(shape.cell_count());
    for (u64 j = 0; j < n; ++j) {
      const py::handle item = PyTuple_GET_ITEM(row.ptr(), static_cast<Py_ssize_t>(j));
      const auto cell = cell_at(item, rows[i], [&] { return cell_name(shape, i, j); });
      if (cell && !cell->scale.is_whole()) {
        scales.resize(cells_.size());
        scales.push_back(cell->scale);
      }
      cells_.push_back(cell ? static_cast<i64>(cell->numerator) : 0);
      is_blank.push_back(!cell);
    }
    if (cells_.size() % cells_between_pauses < n) yield_gil();
  }
  scale_ = to_common_scale(cells_, scales);
  square_ = std::make_unique<Matrix>(shape, std::span<const i64>(cells_));
  if (std::ranges::count(is_blank, true) == 0) return;
  if (!shape.is_square()) throw Error("it has blanks, which only a square may have");
  incomplete_ = {n, cells_, std::move(is_blank)};
}

}  // namespace loshu::host

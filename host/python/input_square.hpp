// A square as Python gives it: an array, or rows of numbers.
#pragma once

#include <loshu/incomplete.hpp>

#include <pybind11/pybind11.h>

#include <memory>

namespace loshu::host {

// It views an integer array in place, and copies anything else. Make and destroy it with the GIL
// held. It can be read without.
class InputSquare {
 public:
  // Throws Error, naming the row or the cell. A copy must fit in `memory`.
  // Without a shape, it must be a square.
  InputSquare(pybind11::object given, u64 memory, std::optional<Shape> shape = {});

  const Square& square() const { return *square_; }  // with 0 for a blank
  // Set if any cell is None, NaN or masked.
  const std::optional<IncompleteSquare>& incomplete() const { return incomplete_; }
  const Scale& scale() const { return scale_; }
  u64 bytes_copied() const { return cells_.size() * sizeof(i64); }

 private:
  bool view_array(const pybind11::object& given, std::optional<Shape> shape);
  void copy_rows(const pybind11::object& given, u64 memory, std::optional<Shape> wanted);

  pybind11::buffer_info buffer_;
  std::vector<i64> cells_;
  Scale scale_;
  std::unique_ptr<Square> square_;
  std::optional<IncompleteSquare> incomplete_;
};

// Numbers as they would be typed, read by the rules for a square's cells. `name` is their
// argument's, for messages. Throws Error.
std::vector<std::string> words_of_numbers(const std::string& name, const pybind11::object& numbers);

}  // namespace loshu::host

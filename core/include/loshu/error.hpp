#pragma once

#include <stdexcept>
#include <string>

namespace loshu {

// A change of options that would help. The caller knows how its own users make that change.
enum class Remedy {
  none,
  more_memory,
  more_memory_or_window,
  more_memory_or_fingerprint,
  flat_layout,
  grid_layout,
  order_or_range,
  range,
  range_or_shape,
  dimensions,
  order_of_layers,
  no_window,
  no_sums,
  no_components,
  no_path,
  png_or_window,
  latex_format,
  window,
  normal_values,
  other_values,
  fewer_values,
  more_time,
  more_clues,
};

// Its message is for the user: what went wrong, and where.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
  Error(const std::string& message, Remedy suggestion)
      : runtime_error(message), remedy(suggestion) {}

  Remedy remedy = Remedy::none;
  std::size_t line = 0;  // of the input, if the fault is on one; from 1
};

// Thrown before the memory is taken.
struct MemoryRefusal : Error {
  using Error::Error;
};

// A square wrote outside the tile it was given.
struct Overrun : Error {
  using Error::Error;
};

}  // namespace loshu

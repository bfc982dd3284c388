// A run of rows of one width, and the square that may be in it.
#pragma once

#include <loshu/square.hpp>

#include <optional>

namespace loshu {

// Where the square lies among headings and sums.
struct Frame {
  u64 order = 0;
  bool header = false, index = false, row_sums = false;
};

struct Block {
  i64* cells = nullptr;
  u64 height = 0, width = 0;

  std::span<i64> row(u64 r) const { return {cells + r * width, width}; }

  std::optional<Frame> find_square() const;

  // Whether the first column counts up, from this row on.
  bool numbers_rows(u64 top) const;

  // Whether `totals` are the column sums of the framed square.
  bool is_summed_by(const Frame& frame, std::span<const i64> totals) const;

  // Moves the framed square to the front, and returns it.
  Matrix extract(const Frame& frame) const;

  // Whether the rows look like separate squares, and not like a grid with rows missing.
  bool looks_flat() const;
};

// 0, 1, 2, ... or 1, 2, 3, ...
bool counts_up(std::span<const i64> numbers);

// 0 unless `count` is a perfect square.
u64 exact_root(u64 count);

}  // namespace loshu

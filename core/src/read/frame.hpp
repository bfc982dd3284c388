// The one rule that finds a square in a table. Whether a reading is magic never chooses it.
#pragma once

#include "read/table.hpp"

namespace loshu::read {

// One way to read a region: a window of cells, and the margins that explain the numbers outside it.
struct Frame {
  enum class Heading { none, text, numbers };

  u64 order() const { return window.width(); }
  Area with_margins() const;
  Area with_sums() const;

  Area window;
  bool is_whole = false;  // it has no blank
  Heading above = Heading::none, left = Heading::none;
  std::optional<u64> sums_row{}, sums_column{};  // below it, and to its right
  u64 sums = 0;                                  // as count_sums gives
};

std::vector<Frame> frames_that_fit(const Region& region, u64 least_order, u64 greatest_order);
// The best frames that fit: none if the region is no square, and several if it is ambiguous.
std::vector<Frame> frames_of(const Region& region, u64 least_order, u64 greatest_order);

// This window, with whatever margins it has in the region.
Frame frame_at(const Region& region, Area window);

// Whether most of the window is filled, and all but `strays` of its numbers lie in 1..n².
bool values_fit_order(const Table& table, const Frame& frame, Wide n, std::size_t strays = 0);

// How many numbers in the frame's margins are plainly sums; 0 unless most are.
u64 count_sums(const Table& table, const Frame& frame);

// Sets the block's stated_sum and wrong_sums.
void check_sums(const Table& table, const Frame& frame, ReadBlock& block);

}  // namespace loshu::read

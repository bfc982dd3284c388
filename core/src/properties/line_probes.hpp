// Totals along the first few lines of each set, which rule out a property of most squares. The
// first pass gathers them, so they are of the very cells that were verified.
#pragma once

#include <loshu/property.hpp>
#include <loshu/square.hpp>

#include "properties/parallel_lines.hpp"

namespace loshu {

// Up to this order a whole pass is as quick as a quick look.
inline constexpr u64 largest_unprobed = 16;

class LineProbes {
 public:
  static constexpr u64 lines = 4;

  struct Totals {
    Wide sum = 0;
    // For line_sets::magic, whose sums are known, these are taken instead. They are modulo 2^64,
    // which is enough to show that two lines differ.
    u64 squares = 0, cubes = 0;
    u64 odd_product = 1;  // of the cells' magnitudes, without their factors of 2
  };

  LineProbes() = default;
  // It follows only the sets that the tests of these properties, and of those that they imply, ask
  // for.
  LineProbes(const Square& square, Properties tested);

  // Between them, these two must be given each cell once.
  void add(Tile tile);
  void add(const LineProbes& other);

  // For the set's first lines. Empty if it was not followed.
  std::span<const Totals> of(const LineSet& line_set) const;

 private:
  struct Probe {
    const LineSet* line_set;
    bool takes_sums;  // or else the other totals
    std::array<Totals, lines> totals{};
  };
  template <class Add>
  void for_each_cell(Probe& probe, Tile tile, Add add) const;

  const Square* square_ = nullptr;
  std::vector<Probe> probes_;
};

}  // namespace loshu

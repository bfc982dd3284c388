// The pictures that an experiment's records carry.
#pragma once

#include "model/record.hpp"

#include <map>

namespace loshu::host {

struct Exhibit {
  bool is_whole() const { return picture.side == order; }

  std::string name;
  u64 order = 0, digest = 0;
  bool passed = false;
  std::optional<LinearCoefficients> linear_form;
  Picture picture;
};

using Exhibits = std::vector<const Exhibit*>;

class Gallery {
 public:
  explicit Gallery(u64 most_cells) : cells_left_(most_cells) {}
  void add(const Record& job);

  const std::vector<Exhibit>& exhibits() const { return exhibits_; }
  // By order, the first of each set of identical squares. Those that passed come first.
  std::map<u64, Exhibits> shelves() const;
  // Whether any was left out because release 1.0 had sampled it evenly, which can show a pattern
  // that is not there.
  bool has_dropped_even_samples() const { return has_dropped_even_samples_; }

 private:
  std::vector<Exhibit> exhibits_;
  u64 cells_left_;
  bool has_dropped_even_samples_ = false;
};

// Of two that are whole.
u64 count_differences(const Exhibit& first, const Exhibit& second);
// "20 of 100 cells differ"
std::string describe_differences(const Exhibit& first, const Exhibit& second);

// The rows of a small square, aligned. Empty unless the picture has every cell.
Words square_lines(const Picture& picture, u64 order);

inline constexpr u64 largest_printed_order = 12;

}  // namespace loshu::host

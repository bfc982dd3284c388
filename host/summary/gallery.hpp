// The pictures that an experiment's records carry.
#pragma once

#include "model/record.hpp"

#include <map>

namespace loshu::host {

// One job's picture, with what its caption needs.
struct Thumbnail {
  // Nothing if the record has no picture that is fit to draw.
  static std::optional<Thumbnail> of(const Record& job);
  // Whether it has every cell, and not a sample.
  bool is_whole() const { return picture.cells.size() == shape.cell_count(); }

  std::string name;
  Shape shape;
  u64 digest = 0;
  bool passed = false;
  std::optional<LinearCoefficients> linear_form;
  Picture picture;
};

using Thumbnails = std::vector<const Thumbnail*>;

// Collects thumbnails until they hold `max_cells` cells in all.
class Gallery {
 public:
  explicit Gallery(u64 max_cells) : cells_left_(max_cells) {}
  void add(const Record& job);

  // Each shape's thumbnails, with identical squares given once. Those that passed come first.
  std::map<Shape, Thumbnails> unique_by_shape() const;

 private:
  std::vector<Thumbnail> thumbnails_;
  u64 cells_left_;
};

}  // namespace loshu::host

// Takes the measures of the squares that `verify` reads, many at a time.
#pragma once

#include "squares/inspect.hpp"
#include "squares/measurer.hpp"

#include <deque>

namespace loshu::host {

// Passes inspections on in order, once their whole squares are measured.
class InspectionMeasurer {
 public:
  // Throws Error for an unknown measure.
  InspectionMeasurer(Plugins& plugins, const Settings& settings, InspectionSink sink)
      : measurer_(plugins, settings), sink_(std::move(sink)) {}
  // `square` is null if the block has none. Its cells are copied.
  void add(Inspection&& found, const Square* square);
  void flush();

 private:
  Measurer measurer_;
  InspectionSink sink_;
  std::deque<Inspection> waiting_;
  std::vector<SquareToMeasure> squares_;
  MeasureBacklog backlog_;
};

}  // namespace loshu::host

// Pictures of squares, as SVG.
#pragma once

#include "report/summary.hpp"

namespace loshu::host {

// Elements in which a cell is 1 x 1.
std::string heat_map_of(const Exhibit& square, bool with_numbers);
// To go over that: it fades the cells in which two whole squares agree, and outlines the others if
// they are the fewer.
std::string marks_of_differences(const Exhibit& first, const Exhibit& second);

// All the pictures of a run, as a file of its own.
struct PictureSheet {
  std::string svg;
  Words remarks;  // on what is sampled or left out
};
PictureSheet picture_sheet(const Summary& summary);

}  // namespace loshu::host

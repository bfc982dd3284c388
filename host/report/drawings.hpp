// Pictures of squares, as SVG.
#pragma once

#include "summary/summary.hpp"

namespace loshu::host {

// SVG elements in which each cell is one unit wide.
std::string heat_map_of(const Thumbnail& square, bool with_numbers);
// An overlay for that heat map. It fades the cells in which two whole squares agree, and outlines
// the others if they are the fewer.
std::string marks_of_differences(const Thumbnail& first, const Thumbnail& second);

// For --picture: all the pictures of a run, as one SVG file.
struct PictureSheet {
  std::string svg;
  Strings remarks;  // on what is sampled or left out
};
PictureSheet picture_sheet(const Summary& summary);

}  // namespace loshu::host

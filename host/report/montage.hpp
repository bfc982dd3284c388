// For --picture: the pictures of a run in one image, with a row for each order.
#pragma once

#include <loshu/write.hpp>

#include "summary/summary.hpp"

namespace loshu::host {

struct RunImage {
  std::string bytes;
  Strings remarks;  // on what is sampled or left out
};

// The format is svg or png.
RunImage image_of(const Summary& summary, Format format);

}  // namespace loshu::host

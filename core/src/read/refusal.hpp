// Why a block cannot be read.
#pragma once

#include <loshu/error.hpp>

#include "read/grid.hpp"

#include <optional>

namespace loshu {

struct Refusal {
  // Advice takes the place of the remedy.
  Refusal with(std::string_view advice) const {
    return advice.empty() ? *this : Refusal{line, cause + std::string(advice)};
  }

  u64 line;
  std::string cause;
  Remedy remedy = Remedy::none;
};

// For the first field that is a word or a bad cell.
std::optional<Refusal> first_bad_field(const Grid& grid);

// For a grid, labels and all, that is no square. If `goes_on`, it has more rows than these.
Refusal why_no_square(const Grid& grid, bool goes_on = false);

}  // namespace loshu

// The symmetries of a board. An enumeration searches for one solution of each symmetry class, and
// gets the others by applying the symmetries.
#pragma once

#include "search/model.hpp"

namespace loshu::search {

// A permutation of a model's variables: the rank in blank k moves to blank symmetry[k].
using Symmetry = std::vector<std::uint8_t>;

// The rearrangements of rows and columns that take every solution to a solution. They form a group.
std::vector<Symmetry> symmetries_of(const Board& board, const Model& model);

}  // namespace loshu::search

// Computes the digests that tell whether two squares are related. kinship.cpp defines them.
#pragma once

#include <loshu/kinship.hpp>

namespace loshu {

// The square must have been found normal. Each cell is read once, and if the cells have changed
// since, the result is meaningless but nothing worse happens.
Kinship kinship_of(const Square& square);

}  // namespace loshu

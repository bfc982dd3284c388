#pragma once

#include <loshu/kinship.hpp>
#include <loshu/square.hpp>

namespace loshu {

// Reads each cell once, of a square that was found normal. It is harmless if they have changed.
Kinship kinship_of(const Square& square);

}  // namespace loshu

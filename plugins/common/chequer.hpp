#pragma once

#include <loshu/tile.hpp>

namespace loshu {

// 0, 1, 1, 0, and so on. In each run of four, the places with a 0 and those with a 1 have one sum.
constexpr u64 chequer(u64 index) { return (index + 1) / 2 % 2; }

}  // namespace loshu

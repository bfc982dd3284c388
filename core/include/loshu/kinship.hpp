// Ways in which two normal squares can be the same square in disguise.
#pragma once

#include <loshu/tile.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace loshu {

// Each holds wherever the one before it does.
enum class Relation {
  identical,
  aspect,  // up to rotation and reflection
  torus,   // that, and cyclic shifts of the rows and of the columns
  lines,   // any reordering of the rows and of the columns, and transposition
  family,  // that, the complement, and exchanging the two base-n digits of each value less 1
};

inline constexpr std::array all_relations{Relation::identical, Relation::aspect, Relation::torus,
                                          Relation::lines, Relation::family};

std::string_view name_of(Relation relation);

inline constexpr u64 largest_kinship_order = 256;

// {a, b, c, d, e, f}, when cell (i, j) is n((ai + bj + c) mod n) + (di + ej + f) mod n + 1.
using LinearCoefficients = std::array<u64, 6>;

// Each digest is equal for squares so related.
struct Kinship {
  u64 torus_digest = 0, lines_digest = 0, family_digest = 0;
  std::optional<LinearCoefficients> linear_form{};
};

}  // namespace loshu

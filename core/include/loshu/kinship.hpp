// Ways in which two normal squares can be the same square in disguise.
#pragma once

#include <loshu/square.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace loshu {

// Up to `family`, each holds wherever the one before it does.
enum class Relation {
  identical,
  aspect,  // up to rotation and reflection
  torus,   // that, and cyclic shifts of the rows and of the columns
  lines,   // any reordering of the rows and of the columns, and transposition
  family,  // that, the complement, and exchanging the two base-n digits of each value less 1
  digits,  // rotation and reflection, with each digit's values permuted, or the digits exchanged
};

// Those that a Verdict has a digest for.
inline constexpr std::array all_relations{Relation::identical, Relation::aspect, Relation::torus,
                                          Relation::lines, Relation::family};

std::string_view name_of(Relation relation);

// Finding kinship is the one pass that holds the whole square, which at this order takes 512 KiB.
inline constexpr u64 largest_kinship_order = 256;

// {a, b, c, d, e, f}, when cell (i, j) is n((ai + bj + c) mod n) + (di + ej + f) mod n + 1.
using LinearCoefficients = std::array<u64, 6>;

// Each digest is equal for squares so related.
struct Kinship {
  u64 torus_digest = 0, lines_digest = 0, family_digest = 0;
  std::optional<LinearCoefficients> linear_form{};
};

// What stays the same when a normal square's base-n digits are relabelled.
struct DigitPattern {
  // The order must be at most largest_kinship_order.
  static DigitPattern of(const Square& square);

  u64 digest = 0;          // equal for squares that are related by Relation::digits
  bool is_linear = false;  // some relabelling makes it linear
};

}  // namespace loshu

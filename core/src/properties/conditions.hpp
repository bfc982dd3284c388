// What a search must arrange for a magic square of distinct values to have a property.
//
// Nearly every property says that certain sets of cells are balanced: their mean is the mean of the
// whole square. With the line sum M, a balanced set of k cells sums to kM/n.
#pragma once

#include <loshu/square.hpp>

#include <array>
#include <functional>
#include <string_view>

namespace loshu {

struct BalancedSet {
  std::span<const u64> cells;  // each is row * order + column
  std::string_view name{};     // with {} for the number; empty for a set known only by its cells
  u64 number = 0;
};
using SetSink = std::function<void(const BalancedSet&)>;
using SetFamily = void (*)(u64 order, const SetSink&);

enum class Consecutive { nowhere, whole, every_inner_square };

struct Conditions {
  // All the sets of one family must be balanced. No square satisfies two of them.
  std::array<SetFamily, 3> one_of{};
  unsigned power = 1;  // up to which the lines' sums of powers must agree
  Consecutive consecutive = Consecutive::nowhere;
  bool (*admits)(Wide value) = nullptr;

  bool operator==(const Conditions&) const = default;
};

// In balanced_sets.cpp.
void magic_lines(u64 n, const SetSink& sink);
void wrapped_diagonals(u64 n, const SetSink& sink);
void bent_diagonals(u64 n, const SetSink& sink);
void half_lines(u64 n, const SetSink& sink);
void two_by_two_blocks(u64 n, const SetSink& sink);
void pairs_through_centre(u64 n, const SetSink& sink);
void pairs_top_and_bottom(u64 n, const SetSink& sink);
void pairs_left_and_right(u64 n, const SetSink& sink);
void pairs_along_diagonals(u64 n, const SetSink& sink);
void pairs_across_rings(u64 n, const SetSink& sink);

// In factors.cpp.
bool is_prime_value(Wide value);

}  // namespace loshu
